// Ports to the page scripts of held tabs. A script that connects from any other tab is dismissed.

import { pageChanged } from "../common/fault";
import type { FrameState, FromPage, Progress, Request, Response, ToPage } from "../common/port";
import type { Report } from "../common/report";
import { Signal } from "./async";
import { frameNumber } from "./frameNumbers";
import { policyOf } from "./policy";
import { runtimeOf } from "./runtime";
import { agents, controls, type Tab, whenRestored } from "./state";
import { heldByChromeId, isActing, tabReleased, tabStateChanged, workLeftMs } from "./tabs";

export type OnProgress = (progress: Progress) => void;

export interface PageConnection {
  port: chrome.runtime.Port;
  documentId?: string;
  waiting: Map<number, PromiseWithResolvers<Response> & { onProgress?: OnProgress }>;
  probes: Set<string>;
  /** The tab's state has changed during a call, and is about to go with the next request. */
  isStateOwed?: boolean;
}

export const pageConnected = new Signal<[Tab, number, PageConnection]>();

export const pageReported = new Signal<[Tab, Report, frame: number]>();

export function isConnected(tab: Tab, frame: number): boolean {
  return runtimeOf(tab).pages.has(frame);
}

export function connectedFrames(tab: Tab): number[] {
  return [...runtimeOf(tab).pages.keys()];
}

/** A frame has a new document. Chrome may be slow to close the old one's port, and no request must go there. */
export function documentChanged(tab: Tab, frame: number, documentId: string): void {
  const page = runtimeOf(tab).pages.get(frame);
  if (page && page.documentId !== documentId) drop(tab, frame, page);
}

function tabStateOf(tab: Tab): FrameState {
  return {
    inCall: tab.calls > 0 && !controls.paused,
    acting: isActing(tab) && !controls.paused,
    clockMs: workLeftMs(tab),
    watched: !!tab.filming || !!tab.inFront,
    own: !!tab.own,
    advanced: !!tab.advanced,
    attached: !!tab.lease,
    recording: !!tab.gestures,
    armed: tab.armed,
    sendsRealInput: tab.calls > 0 && !!(tab.scratch || (tab.advanced && tab.mayAct)),
    isAgentsTurn: !!tab.isAgentsTurn,
    policy: policyOf(agents.get(tab.holder ?? "")),
  };
}

export function post(port: chrome.runtime.Port, message: ToPage): void {
  try {
    port.postMessage(message);
  } catch {
    // The port has just closed, and its disconnect event is on the way.
  }
}

export function postRequest(tab: Tab, page: PageConnection, request: Request): void {
  post(page.port, { request, tabState: page.isStateOwed ? tabStateOf(tab) : undefined });
  page.isStateOwed = false;
}

export function postOwedState(tab: Tab): void {
  for (const page of runtimeOf(tab).pages.values()) {
    if (page.isStateOwed) post(page.port, { tabState: tabStateOf(tab) });
    page.isStateOwed = false;
  }
}

function drop(tab: Tab, frame: number, page: PageConnection): void {
  if (runtimeOf(tab).pages.get(frame) === page) runtimeOf(tab).pages.delete(frame);
  page.port.disconnect();
  for (const answer of page.waiting.values()) answer.reject(pageChanged());
}

function acceptPort(port: chrome.runtime.Port): void {
  if (port.name) return; // Only the popup names its port.
  const { tab: sender, frameId = 0, documentId, documentLifecycle } = port.sender ?? {};
  const tab = heldByChromeId(sender?.id);
  if (!tab || documentLifecycle === "prerender") {
    port.onDisconnect.addListener(() => chrome.runtime.lastError);
    post(port, { dismissed: true });
    return;
  }
  const frame = frameNumber(tab, frameId);
  const page: PageConnection = { port, documentId, waiting: new Map(), probes: new Set() };
  const earlier = runtimeOf(tab).pages.get(frame);
  if (earlier) drop(tab, frame, earlier);
  runtimeOf(tab).pages.set(frame, page);
  runtimeOf(tab).scriptsComingSince.delete(frame);

  port.onMessage.addListener((message: FromPage) => {
    if ("report" in message) {
      if (tab.holder) pageReported.emit(tab, message.report, frame);
    } else if ("confirm" in message) {
      post(port, page.waiting.has(message.confirm) ? { confirmed: message.confirm } : { cancel: message.confirm });
    } else if ("progress" in message) {
      page.waiting.get(message.id)?.onProgress?.(message.progress);
    } else {
      tab.nextRef[frame] = Math.max(tab.nextRef[frame] ?? 1, message.response.nextRef);
      page.waiting.get(message.response.id)?.resolve(message.response);
    }
  });
  port.onDisconnect.addListener(() => {
    // Unless the error is read, Chrome logs one for every page that enters the back/forward cache.
    void chrome.runtime.lastError;
    drop(tab, frame, page);
  });
  post(port, { tabState: tabStateOf(tab) });
  pageConnected.emit(tab, frame, page);
}

export function installPages(): void {
  chrome.runtime.onConnect.addListener(whenRestored(acceptPort));

  tabStateChanged.on((tab) => {
    for (const page of runtimeOf(tab).pages.values()) page.isStateOwed = true;
    if (tab.calls > 0 && !controls.paused) setTimeout(postOwedState, 0, tab);
    else postOwedState(tab);
  });

  tabReleased.on((tab) => {
    for (const { port } of runtimeOf(tab).pages.values()) post(port, { dismissed: true });
    runtimeOf(tab).pages.clear();
  });
}
