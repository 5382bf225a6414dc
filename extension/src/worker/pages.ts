// Ports to the page scripts of held tabs. A script that connects from any other tab is dismissed.

import { Fault, frameGone, messageOf } from "../common/fault";
import { hasTrait } from "../common/ops";
import type { FrameOps, FromPage, Progress, Response, TabState, ToPage } from "../common/port";
import type { Report } from "../common/report";
import type { PageOps, ProbeOps } from "../wire.gen";
import { Signal, until } from "./async";
import { interruption } from "./interruptions";
import { mustAllow, policyOf } from "./policy";
import { runtimeOf } from "./runtime";
import { agents, controls, type Tab, whenRestored } from "./state";
import { beginActing, chromeTab, heldByChromeId, isActing, tabReleased, tabStateChanged, workLeftMs } from "./tabs";

export const MAIN_FRAME = 0;

const CONNECT_MS = 3000;

type OnProgress = (progress: Progress) => void;

export interface PageConnection {
  port: chrome.runtime.Port;
  documentId?: string;
  waiting: Map<number, PromiseWithResolvers<Response> & { onProgress?: OnProgress }>;
  probes: Set<string>;
}

export const pageConnected = new Signal<[Tab, number, PageConnection]>();
let lastRequest = 0;

export const pageReported = new Signal<[Tab, Report, frame: number]>();

export function frameNumber(tab: Tab, chromeFrame: number): number {
  if (chromeFrame === 0) return MAIN_FRAME;
  tab.frames[chromeFrame] ??= ++tab.lastFrame;
  return tab.frames[chromeFrame];
}

export function chromeFrameOf(tab: Tab, frame: number): number {
  const known = frame === MAIN_FRAME ? 0 : Object.entries(tab.frames).find(([, ours]) => ours === frame)?.[0];
  if (known === undefined) throw frameGone(frame);
  return Number(known);
}

export function isConnected(tab: Tab, frame: number): boolean {
  return runtimeOf(tab).pages.has(frame);
}

export function connectedFrames(tab: Tab): number[] {
  return [...runtimeOf(tab).pages.keys()];
}

/** Runs an operation in a frame, injecting the page script if need be. Returns the result as JSON text. */
export async function callPage(
  tab: Tab,
  frame: number,
  op: string,
  body: unknown,
  cancel: AbortSignal,
  onProgress?: OnProgress,
): Promise<string | undefined> {
  const abort = AbortSignal.any([cancel, interruption(tab)]);
  const page = runtimeOf(tab).pages.get(frame) ?? (await connect(tab, frame, abort));
  abort.throwIfAborted();
  mustAllow(agents.get(tab.holder ?? ""), page.port.sender?.origin);
  const probe = /^page\.(\w+)\//.exec(op)?.[1];
  if (probe && !page.probes.has(probe)) {
    await until(loadProbe(tab, frame, probe), abort);
    if (runtimeOf(tab).pages.get(frame) !== page) throw pageChanged();
    page.probes.add(probe);
  }
  // frame.act carries the input of another operation. Only the worker sends it, so wire does not declare it.
  if (op === "frame.act" || hasTrait(op, "beginsActing")) beginActing(tab);
  const id = ++lastRequest;
  const answer = Promise.withResolvers<Response>();
  page.waiting.set(id, { ...answer, onProgress });
  try {
    post(page.port, { request: { id, op, body, nextRef: tab.nextRef[frame] ?? 1, sentAt: Date.now() } });
    const { json, error } = await until(answer.promise, abort);
    if (error) throw new Fault(error.code, error.message);
    return json;
  } finally {
    page.waiting.delete(id);
    if (abort.aborted) post(page.port, { cancel: id });
  }
}

type Ops = PageOps & ProbeOps & FrameOps;

/** callPage for the worker's own questions. */
export async function askPage<Op extends keyof Ops>(
  tab: Tab,
  frame: number,
  op: Op,
  params: Ops[Op]["params"],
  abort: AbortSignal,
  onProgress?: OnProgress,
): Promise<Ops[Op]["result"]> {
  return JSON.parse((await callPage(tab, frame, op, params, abort, onProgress)) ?? "null");
}

/** Both scripts do nothing new in a document that has them. */
export async function inject(tab: Tab, chromeFrame: number): Promise<void> {
  const where = { target: { tabId: tab.chromeId, frameIds: [chromeFrame] }, injectImmediately: true };
  await Promise.all([
    chrome.scripting.executeScript({ ...where, files: ["extension/dist/hook.js"], world: "MAIN" }),
    chrome.scripting.executeScript({ ...where, files: ["extension/dist/page.js"] }),
  ]);
}

async function loadProbe(tab: Tab, frame: number, name: string): Promise<void> {
  const target = { tabId: tab.chromeId, frameIds: [chromeFrameOf(tab, frame)] };
  await chrome.scripting
    .executeScript({ target, injectImmediately: true, files: [`extension/dist/probe-${name}.js`] })
    .catch(async (error) => Promise.reject(await injectionFault(tab, frame, messageOf(error))));
}

/** A frame has a new document. Chrome may be slow to close the old one's port, and no request must go there. */
export function documentChanged(tab: Tab, frame: number, documentId: string): void {
  const page = runtimeOf(tab).pages.get(frame);
  if (page && page.documentId !== documentId) drop(tab, frame, page);
}

async function connect(tab: Tab, frame: number, abort: AbortSignal): Promise<PageConnection> {
  const chromeFrame = chromeFrameOf(tab, frame);
  const failed = new AbortController();
  inject(tab, chromeFrame).then(
    // A document that is replaced right after the injection never connects.
    () => setTimeout(() => failed.abort(pageChanged()), CONNECT_MS),
    async (error) => failed.abort(await injectionFault(tab, frame, messageOf(error)).catch((gone) => gone)),
  );
  const ours = (other: Tab, number: number, page: PageConnection) =>
    other === tab && number === frame ? page : undefined;
  return pageConnected.first(ours, AbortSignal.any([abort, failed.signal]));
}

async function injectionFault(tab: Tab, frame: number, refusal: string): Promise<Fault> {
  const { url = "", discarded, status } = await chromeTab(tab);
  const restricted = (cause: string) => new Fault("RESTRICTED_PAGE", cause);
  if (discarded) return restricted("Chrome has discarded the tab to save memory. Reload it with browser_navigate.");
  if (status === "unloaded") return restricted("the tab has crashed. Reload it with browser_navigate.");
  if (/error page/.test(refusal)) {
    return restricted(
      "Chrome is showing its own error page or certificate warning. Go elsewhere with browser_navigate.",
    );
  }
  if (/was removed|No frame with id/.test(refusal)) return frame === MAIN_FRAME ? pageChanged() : frameGone(frame);
  if (frame !== MAIN_FRAME) return restricted("Chrome lets no extension into that frame.");
  const isBlank = url === "about:blank" || url === "";
  // A popup is blank until its first page commits, which may have happened since the refusal.
  if (tab.popup && refusal.includes("about:blank") && (status === "loading" || !isBlank)) return pageChanged();
  if (isBlank) return restricted("the tab is blank. Open a page with browser_navigate.");
  return restricted(
    `Chrome lets no extension into ${JSON.stringify(url.slice(0, 200))}. Go elsewhere with browser_navigate.`,
  );
}

function pageChanged(): Fault {
  return new Fault(
    "PAGE_CHANGED",
    "the page was replaced during the call. Take a snapshot to see where the tab is now.",
  );
}

function tabStateOf(tab: Tab): TabState {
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
    policy: policyOf(agents.get(tab.holder ?? "")),
  };
}

function post(port: chrome.runtime.Port, message: ToPage): void {
  try {
    port.postMessage(message);
  } catch {
    // The port has just closed, and its disconnect event is on the way.
  }
}

function drop(tab: Tab, frame: number, page: PageConnection): void {
  if (runtimeOf(tab).pages.get(frame) === page) runtimeOf(tab).pages.delete(frame);
  page.port.disconnect();
  for (const answer of page.waiting.values()) answer.reject(pageChanged());
}

function acceptPort(port: chrome.runtime.Port): void {
  if (port.name) return; // The popup's.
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

  port.onMessage.addListener((message: FromPage) => {
    if ("report" in message) {
      if (tab.holder) pageReported.emit(tab, message.report, frame);
    } else if ("confirm" in message) {
      post(port, page.waiting.has(message.confirm) ? { confirmed: message.confirm } : { cancel: message.confirm });
    } else if ("progress" in message) {
      page.waiting.get(message.progress.id)?.onProgress?.(message.progress);
    } else {
      tab.nextRef[frame] = Math.max(tab.nextRef[frame] ?? 1, message.response.nextRef);
      page.waiting.get(message.response.id)?.resolve(message.response);
    }
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // Read, or Chrome logs every page that enters the back/forward cache.
    drop(tab, frame, page);
  });
  post(port, { tabState: tabStateOf(tab) });
  pageConnected.emit(tab, frame, page);
}

export function installPages(): void {
  chrome.runtime.onConnect.addListener(whenRestored(acceptPort));

  tabStateChanged.on((tab) => {
    for (const { port } of runtimeOf(tab).pages.values()) post(port, { tabState: tabStateOf(tab) });
  });

  tabReleased.on((tab) => {
    for (const { port } of runtimeOf(tab).pages.values()) post(port, { dismissed: true });
    runtimeOf(tab).pages.clear();
  });
}
