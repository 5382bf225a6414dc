import type { Clip, Dialog, Gesture, HotEvent, Issue, Line, Permission, Request } from "../wire.gen";

export type Thrown = Pick<Line, "text" | "stack">;

/** What a frame has logged since its last batch. Times are epoch milliseconds. */
export interface Batch {
  /** The frame's address, unless it is the top one. */
  frame?: string;
  lines: Line[];
  /** Lines that did not fit. */
  dropped: number;
  /** What fetch and XMLHttpRequest asked for, and when; 0 if a clock or poll of the page's did, and so no action. */
  fetched: [url: string, causedAt: number, method: string][];
  /** Rejections that were logged as uncaught, and that the page has handled since. */
  handled: Thrown[];
  /** Set in the first batch of a frame whose scripts ran before the hook. */
  hookedAt?: number;
  /** When an action's input was about to arrive. */
  watchedAt?: number;
}

/** What the hook may say. The page can forge all of it, so page/hookReports.ts lets through nothing else. */
export type HookReport =
  | { dialog: Dialog }
  | { chooser: true }
  | { sharedWorker: true }
  | { copied: Clip }
  | { permission: Permission }
  | { hot: HotEvent }
  | { gesture: Gesture }
  | { batch: Batch };

/** What the page script did about a new tab. It is unprompted if no action had asked for it. */
export interface PopupReport {
  url: string;
  outcome: "opened" | "forbidden" | "unprompted" | "blocked";
}

/** A download that the worker is to make in the page's place. There is no copy if its content could not be read. */
export interface Saving {
  download: string;
  copy?: string;
  name: string;
}

/** Something that the page tried and that we stood in for, something that the person did, or something for the log. */
export type Report =
  | HookReport
  | { popup: PopupReport }
  | { download: string }
  | { save: Saving }
  | { issue: Issue }
  | { secret: { value: string; replaces?: string } }
  | { serviceWorker: true }
  | { throughWorker: Pick<Request, "url" | "type" | "status" | "began" | "ended"> }
  | { foreignScripts: true }
  | { touched: true }
  | { unapproved: string };

/** As much of a download's address as is compared. A data: address may be as long as its file. */
export function downloadKey(url: string): string {
  return (url.split("#", 1)[0] ?? "").slice(0, 500);
}
