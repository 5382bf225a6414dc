// The frame's port to the worker. Until the worker has said that an agent holds the tab, nothing leaves the frame.

import { toFailure } from "../common/fault";
import { hasTrait } from "../common/ops";
import type { FrameState, FromPage, Request, ToPage } from "../common/port";
import type { Report } from "../common/report";
import { findEarlierDrafts, freezeDrafts } from "./drafts";
import { askHook, dismissHook, inviteHook, setTabState, tabState } from "./hook";
import { standInForChrome } from "./newTabs";
import { numbering } from "./refs";
import { PageRequest } from "./request";

const MAX_UNSENT = 1000;
const RECONNECT_MS = 100;

export type Handler = (params: unknown, request: PageRequest) => unknown;

let port: chrome.runtime.Port | undefined;
let isAdmitted = false;
let unsent: Report[] = [];
let listening: AbortController | undefined;
const running = new Map<number, PageRequest>();

export interface Features {
  handlerFor(op: string): Handler;
  /** Adds listeners, which must go when signal aborts. */
  listen(signal: AbortSignal): void;
  callEnded(): void;
}

export function report(what: Report): void {
  if (isAdmitted) post({ report: what });
  else if (unsent.length < MAX_UNSENT) unsent.push(what);
}

export function connect(features: Features): void {
  inviteHook(report, standInForChrome);
  if (!listening) {
    listening = new AbortController();
    features.listen(listening.signal);
    window.addEventListener("pageshow", (event) => event.persisted && reconnect(features), {
      signal: listening.signal,
    });
  }
  if (port) return;
  const opened = chrome.runtime.connect();
  port = opened;
  opened.onMessage.addListener((message: ToPage) => receive(message, features));
  opened.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    if (port !== opened) return;
    close();
    setTimeout(() => listening && !port && reconnect(features), RECONNECT_MS);
  });
}

/** The worker was stopped, or the page has come back from the back/forward cache. */
function reconnect(features: Features): void {
  try {
    close();
    connect(features);
  } catch {
    dismiss(); // The extension was reloaded or removed.
  }
}

function receive(message: ToPage, features: Features): void {
  if ("request" in message) {
    if (message.tabState) takeState(message.tabState, features);
    answer(message.request, features);
  } else if ("confirmed" in message) {
    running.get(message.confirmed)?.confirm();
  } else if ("cancel" in message) {
    running.get(message.cancel)?.cancel();
  } else if ("readableClip" in message) {
    askHook("setReadableClip", message.readableClip ?? undefined);
  } else if ("tabState" in message) {
    takeState(message.tabState, features);
  } else {
    features.callEnded();
    dismiss();
  }
}

function takeState(now: FrameState, features: Features): void {
  if (tabState?.inCall && !now.inCall) features.callEnded();
  if (!tabState) findEarlierDrafts();
  if (now.acting) freezeDrafts();
  setTabState(now);
  isAdmitted = true;
  for (const what of unsent.splice(0)) report(what);
}

async function answer({ id, op, body, nextRef, sentAt }: Request, features: Features): Promise<void> {
  numbering.next = Math.max(numbering.next, nextRef);
  const request = new PageRequest(id, sentAt, post);
  running.set(id, request);
  try {
    if (!hasTrait(op, "onlyReads")) await request.mustBeWanted();
    const json = JSON.stringify(await features.handlerFor(op)(body, request));
    post({ response: { id, json, nextRef: numbering.next } });
  } catch (error) {
    post({ response: { id, error: toFailure(error), nextRef: numbering.next } });
  } finally {
    running.delete(id);
  }
}

function post(message: FromPage): void {
  try {
    port?.postMessage(message);
  } catch {
    // The port has just closed, and its disconnect event is on the way.
  }
}

function close(): void {
  const open = port;
  port = undefined;
  isAdmitted = false;
  for (const request of running.values()) request.cancel();
  open?.disconnect();
}

function dismiss(): void {
  dismissHook();
  listening?.abort();
  listening = undefined;
  unsent = [];
  close();
}
