// The page script's end of the channel to the hook.

import { Channel, type HookOps, INVITE, isInClosedRoot, type Messages, OFFER, pointAt } from "../common/channel";
import { Fault } from "../common/fault";
import type { NewTab } from "../common/newtab";
import type { FrameState } from "../common/port";
import type { Report } from "../common/report";
import { forgetUnshadowed } from "./dom";
import { announceFocus } from "./focusEvents";
import { checkedReport } from "./hookReports";
import { forgetWalk } from "./walkCache";

let channel: Channel | undefined;
let lastAnswer: unknown;
let listening: AbortController | undefined;

declare global {
  /** For the scripts in this frame's own child frames. */
  var offstageTabState: FrameState | undefined;
}

/** Absent until the worker has said that an agent holds this tab. */
export let tabState: FrameState | undefined;

/** The page's scripts ran before the hook came. The hook is not asked, since the answer can attach the debugger. */
export let isHookedLate = false;

/** Returns undefined where the hook cannot run, as in a frame sandboxed without scripts. */
export function askHook<Op extends keyof HookOps>(
  op: Op,
  params: HookOps[Op]["params"],
): HookOps[Op]["result"] | undefined {
  lastAnswer = undefined;
  channel?.send("ask", params === undefined ? op : { op, params });
  return lastAnswer as HookOps[Op]["result"] | undefined;
}

/** Gives the hook the element that its next operation is about. */
export function showToHook(element: Element): void {
  if (isInClosedRoot(element)) {
    throw new Fault(
      "NOT_ACTIONABLE",
      "the element is in a closed shadow root, where no script of the page's can reach. Use browser_read or browser_snapshot.",
    );
  }
  askHook("expectElement", undefined);
  pointAt(element);
}

/** Like askHook, for an operation about an element. One in a closed shadow root cannot be shown to the hook. */
export function askHookAbout<Op extends "trackScrolling" | "listensToTransitions" | "capturePointer" | "fillInput">(
  element: Element,
  op: Op,
): HookOps[Op]["result"] | undefined {
  if (!isInClosedRoot(element) && element.isConnected) showToHook(element);
  return askHook(op, undefined);
}

export function onHook(type: keyof Messages, listener: () => void, signal: AbortSignal): void {
  channel?.on(type, listener, signal);
}

export function inviteHook(onReport: (report: Report) => void, onNewTab: (newTab: NewTab) => boolean): void {
  if (channel) return;
  listening?.abort();
  listening = new AbortController();
  const accept = (event: Event) => {
    const node = (event as MouseEvent).relatedTarget;
    if (channel || !node) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    channel = new Channel(node);
    isHookedLate = document.scripts.length > 0;
    channel.on("answer", (answer) => {
      lastAnswer = answer ?? undefined;
    });
    channel.on("report", (sent) => {
      const checked = checkedReport(sent);
      if (checked) onReport(checked);
    });
    channel.on("newTab", (sent) => {
      const url = URL.parse(String(sent?.url))?.href;
      if (!url || !onNewTab({ ...sent, url })) channel?.send("leftToChrome", null);
    });
    channel.on("shadowed", () => {
      forgetUnshadowed(true);
      forgetWalk();
    });
    channel.on("focused", () => tabState && announceFocus());
    forgetUnshadowed(true);
    const known = tabState ?? parentsState();
    if (known) tellHook(known);
  };
  window.addEventListener(OFFER, accept, { capture: true, signal: listening.signal });
  window.dispatchEvent(new Event(INVITE));
}

export function hookChannel(): Channel {
  if (channel) return channel;
  throw new Fault("RESTRICTED_PAGE", "scripts cannot run in this frame, which is sandboxed or has them turned off.");
}

export function setTabState(now: FrameState): void {
  tabState = now;
  globalThis.offstageTabState = now;
  tellHook(now);
}

/** A script can make a frame and print it, or copy in it, before the worker has heard of the frame. */
function parentsState(): FrameState | undefined {
  for (let frame = window; frame.frameElement; ) {
    frame = frame.parent as typeof window;
    if (frame.offstageTabState) return frame.offstageTabState;
  }
  return undefined;
}

function tellHook({ policy, sendsRealInput, isAgentsTurn, ...forHook }: FrameState): void {
  askHook("tabState", forHook);
}

export function dismissHook(): void {
  askHook("dismiss", undefined);
  forgetUnshadowed(false);
  forgetWalk();
  listening?.abort();
  channel = undefined;
  tabState = undefined;
  globalThis.offstageTabState = undefined;
}
