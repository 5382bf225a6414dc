// What the worker and a frame's page script say to each other over their port.

import type { Aimed, Answer, Clip, Failure, Presumed, Step, StepResult, Waiting } from "../wire.gen";
import type { Report } from "./report";
import type { SiteRules } from "./sites";

/** A page acts on a request for this long before it asks whether that is still wanted. */
export const FRESH_MS = 25;

/** What a frame must know in advance, because a page asks for dialogs and popups synchronously. */
export interface TabState {
  /** An agent's call is running on the tab. */
  inCall: boolean;
  /** That call has begun to act in the page. */
  acting: boolean;
  /** How much longer the page clock runs, if no call is running. */
  clockMs: number;
  /** The tab's animations must run their course, because the person or a recording may be watching. */
  watched: boolean;
  /** An agent opened the tab. */
  own: boolean;
  advanced: boolean;
  /** The debugger is attached, and will hold dialogs. */
  attached: boolean;
  /** What the person does here is being recorded. */
  recording: boolean;
  armed?: Answer;
}

/** What the page script knows besides. The hook is never told this, because the page could read it there. */
export interface FrameState extends TabState {
  policy: SiteRules;
  /** The call may send real input, so a trusted event need not be the person's. */
  sendsRealInput: boolean;
  /** The agent has acted in the tab since the person last did. */
  isAgentsTurn: boolean;
}

/** Operations that only the worker asks of a page. */
export interface FrameOps {
  "frame.describe": { params: undefined; result: FrameClues };
  /** Notes which of the frame's elements holds that child frame, and answers whether one does. */
  "frame.recognise": { params: { frame: number; clues: FrameClues }; result: boolean };
  /** Goes on with the navigation whose beforeunload was held. */
  "frame.continueNavigation": { params: undefined; result: unknown };
  /** Begins to count what the frame sets off from now on. */
  "frame.watch": { params: undefined; result: unknown };
  /** Answers once the frame has nothing left to wait for, or has begun to leave. */
  "frame.settle": { params: FrameSettling; result: FrameWork };
  /** Watches, runs another operation, tells its result as progress, and settles. It answers nothing if it withholds. */
  "frame.act": { params: FrameActing; result: FrameWork | undefined };
}

export interface FrameActing {
  presumed?: Presumed;
  input: Step;
}

/** What a frame knows of itself that lets its parent tell which element holds it. */
export interface FrameClues {
  /** Its place among the parent's frames, or -1 in a shadow tree. */
  index: number;
  /** Its document's timeOrigin. */
  began: number;
  url: string;
  name: string;
  width: number;
  height: number;
}

export interface FrameSettling {
  isDwelling?: boolean;
  /** Asks what the frame is waiting for, without waiting for it. */
  atOnce?: boolean;
}

/** The state of the work that a frame began while watched. A new document is watched from its first script. */
export interface FrameWork {
  waiting: Waiting;
  /** Anything has come of the action: a mutation, a value, a scroll or a request. */
  reacted: boolean;
  clicked?: boolean;
  later?: boolean;
  goesOn?: boolean;
  unanswered?: boolean;
  /** When it began a navigation that it has not called off, in epoch milliseconds. */
  leftAt?: number;
  /** The addresses of the resources that have reached the frame. Absent in a new document. */
  arrived?: string[];
  /** The blobs that the action has given to iframes, and that have not loaded. */
  blobs?: LoadingBlob[];
  passed?: string[];
  again?: string[];
  invalid?: string[];
  hookedLate?: boolean;
  hidden?: boolean;
}

export interface Request {
  id: number;
  op: string;
  body: unknown;
  /** The lowest ref number that no document in this frame has used. */
  nextRef: number;
  /** When it left the worker, in epoch milliseconds. */
  sentAt: number;
}

/** A request has aimed at its presumed target, is about to give its first input, or has given all of it. */
export type Progress = { aimed: Aimed } | { isUnderway: true } | { done: StepResult };

export interface Response {
  id: number;
  /** The result as JSON text, which the worker passes on without parsing it. */
  json?: string;
  error?: Failure;
  nextRef: number;
}

/** A page that has been busy asks to confirm that a request is still wanted, and gets confirmed or cancel. */
export type ToPage =
  | { request: Request; tabState?: FrameState }
  | { confirmed: number }
  | { cancel: number }
  | { tabState: FrameState }
  | { readableClip: Clip | null }
  | { dismissed: true };
export type FromPage =
  { response: Response } | { id: number; progress: Progress } | { confirm: number } | { report: Report };

export interface LoadingBlob {
  url: string;
  /** For how long the frame has gone on showing its earlier document. Zero once it shows the blob, or if that is unknown. */
  unshownMs: number;
}
