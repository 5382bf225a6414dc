import type { Clip, Dialog, Gesture, HotEvent, Issue, Line, Permission } from "../wire.gen";

/** What a frame has logged since its last batch. Times are epoch milliseconds. */
export interface Batch {
  /** The frame's address, unless it is the top one. */
  frame?: string;
  lines: Line[];
  /** Lines that did not fit. */
  dropped: number;
  /** What fetch and XMLHttpRequest asked for, and when; 0 if a clock or poll of the page's did, and so no action. */
  fetched: [url: string, causedAt: number][];
  /** Set in the first batch of a frame whose scripts ran before the hook. */
  hookedAt?: number;
  /** When an action's input was about to arrive. */
  watchedAt?: number;
}

/** Something that the page tried and that we stood in for, or something for the tab's log. */
export type Report =
  | { dialog: Dialog }
  | { open: string }
  | { blocked: string }
  | { download: string }
  | { chooser: true }
  | { copied: Clip }
  | { permission: Permission }
  | { hot: HotEvent }
  | { gesture: Gesture }
  | { batch: Batch }
  | { issue: Issue };
