// The line between the page script (isolated world) and the hook (the page's own world). It is a node that is in no
// document, so the page can neither hear it nor erase its listeners, and an event on it is a synchronous call.

import type { Answer, App, Clip, ComponentTree, Delivered, DevServer, Evaluated } from "../wire.gen";
import { own } from "./members";
import type { NewTab } from "./newtab";
import type { TabState } from "./port";
import type { HookReport } from "./report";

/** The hook offers the node as this event's relatedTarget; the page script accepts by preventing the default. */
export const OFFER = "offstage:offer";
/** The page script asks for an offer, in case the hook loaded first. */
export const INVITE = "offstage:invite";
/** Sent to an element to show it to the other world, which reads it from the event's path. */
export const POINT = "offstage:point";

/** A drag event on the channel, whose dataTransfer is the only way to pass files between worlds. */
export const FILES = "files";
export const ELEMENT_MARK = "\u{f8ff}ref";

export interface WorkQuery {
  /** A gesture is under way. */
  isDwelling?: boolean;
  /** The document is new, and already shows something. */
  isShowing?: boolean;
}

/** What the watch has set off and is worth waiting for. */
export interface HookWork {
  timers: number;
  frames: number;
  requests: number;
  transactions: number;
  /** It has also set a timer that is not worth waiting for. */
  later: boolean;
  /** It has a request out that is too far down its chain to wait for. */
  goesOn: boolean;
  /** It has asked for something that may never come, and that is no longer waited for. */
  unanswered: boolean;
  reacted: boolean;
  /** How long ago it began a navigation that it has not called off. */
  leftMsAgo?: number;
}

export interface DragEffects {
  effectAllowed: string;
  dropEffect: string;
}

export interface HookOps {
  tabState: { params: TabState; result: unknown };
  dismiss: { params: undefined; result: unknown };
  watch: { params: undefined; result: unknown };
  /** Its next change is told by the message "progress". */
  work: { params: WorkQuery; result: HookWork };
  /** Lets a window close that the page asked to close during the input. */
  releaseClose: { params: undefined; result: unknown };
  /** Answers whether the message "frame" will come. With true, it comes only if something has changed. */
  announceNextFrame: { params: boolean; result: boolean };
  isFrameWanted: { params: undefined; result: boolean };
  /** These two are about the element that the hook was just pointed at. */
  trackScrolling: { params: undefined; result: unknown };
  listensToTransitions: { params: undefined; result: boolean };
  /** Whether the page listens for a change of its fragment, as a router does. */
  listensToFragment: { params: undefined; result: boolean };
  /** Whether the code now running was set off by something older than the watch. */
  isBackground: { params: undefined; result: boolean };
  /** Points at each element that has gained a click handler. */
  pointAtClickables: { params: undefined; result: unknown };
  runBeforeUnload: { params: Answer | undefined; result: boolean };
  /** Does nothing but what every question does: have the hook send the console lines that it holds. */
  flush: { params: undefined; result: unknown };
  continueNavigation: { params: undefined; result: unknown };
  /** Readies the hook to be pointed at the element that its next operation is about. */
  expectElement: { params: undefined; result: unknown };
  /** Returns a token if the page's policy forbids the script. Its end is told by the message "evaluated". */
  beginEval: { params: string; result: string };
  /** Points at each element of the result, which stands in its JSON as ELEMENT_MARK. */
  takeEvaluated: { params: undefined; result: Evaluated };
  /** Keeps the next file picker out of the reply, because an upload is about to answer it. */
  expectChooser: { params: boolean; result: unknown };
  /** Gives each file that was sent to the channel as a FILES event its path. */
  setFilePaths: { params: string[]; result: unknown };
  /** These two give those files to the waiting picker, and to the input that the hook was just pointed at. */
  fillChooser: { params: undefined; result: Delivered };
  fillInput: { params: undefined; result: Delivered };
  /** While a synthetic button is down, the page can capture the pointer. */
  setPressed: { params: boolean; result: unknown };
  /** Captures it for the element that the hook was just pointed at. */
  capturePointer: { params: undefined; result: unknown };
  pointAtCaptor: { params: undefined; result: unknown };
  /** What the page finds on a synthetic drag's DataTransfer, and what it has set there. */
  setDragEffects: { params: DragEffects | undefined; result: unknown };
  dragEffects: { params: undefined; result: DragEffects | undefined };
  /** What the page may read of the agent's clipboard: from now on, and until the call ends. */
  setReadableClip: { params: Clip | undefined; result: unknown };
  setPastedClip: { params: Clip; result: unknown };
  apps: { params: undefined; result: App[] };
  /** These two take the values that they must not show. */
  components: { params: string[]; result: ComponentTree };
  owners: { params: string[]; result: ComponentTree };
  route: { params: string; result: boolean };
  /** Takes whether an agent is waiting for an update. */
  devServer: { params: boolean; result: DevServer };
  /** The source map that came with a hot update. */
  pushedMap: { params: { url: string; at: number }; result: string | undefined };
}

export interface Messages {
  evaluated: null;
  progress: null;
  frame: null;
  /** A script has moved the focus in a hidden tab. */
  focused: null;
  /** The page has attached a shadow root. */
  shadowed: null;
  /** Only objects are copied between worlds, which is most of a question's cost. So one without params is just its op. */
  ask: string | { op: string; params: unknown };
  answer: unknown;
  report: HookReport;
  /** The page asks for a new tab. The page script replies with "leftToChrome" unless it takes care of that. */
  newTab: NewTab;
  leftToChrome: null;
}

// Taken now, before a page can replace them.
const { addEventListener, dispatchEvent } = EventTarget.prototype;
const NativeCustomEvent = CustomEvent;

export class Channel {
  constructor(readonly node: EventTarget) {}

  /** Chrome copies detail from one world to the other. */
  send<Type extends keyof Messages>(type: Type, detail: Messages[Type]): void {
    dispatchEvent.call(this.node, new NativeCustomEvent(type, { detail }));
  }

  on<Type extends keyof Messages>(type: Type, listener: (detail: Messages[Type]) => void, signal?: AbortSignal): void {
    addEventListener.call(this.node, type, (event) => listener((event as CustomEvent).detail), { signal });
  }
}

export function pointAt(element: Element): void {
  dispatchEvent.call(element, new NativeCustomEvent(POINT, { composed: true }));
}

/** Returns the elements that the other world points at during run. */
export function pointedAt(run: () => void): Element[] {
  const elements: Element[] = [];
  const take = (event: Event) => {
    event.stopImmediatePropagation();
    elements.push(event.composedPath()[0] as Element);
  };
  window.addEventListener(POINT, take, true);
  try {
    run();
  } finally {
    window.removeEventListener(POINT, take, true);
  }
  return elements;
}

/** An event's path hides what is inside a closed shadow root, so such an element cannot be pointed at. */
export function isInClosedRoot(element: Element): boolean {
  const root = own(element).getRootNode();
  return root instanceof ShadowRoot && (root.mode === "closed" || isInClosedRoot(root.host));
}
