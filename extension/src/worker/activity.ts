// The browser's half of settling: what a tab has begun since an action, and not yet finished.

import type { LoadingBlob } from "../common/port";
import { isWaiting } from "../common/waiting";
import type { Network, Request, Waiting } from "../wire.gen";
import { within } from "./async";
import { downloadsUnderway, followIfDownloaded } from "./downloads";
import { isNavigating, navigationEnded } from "./navigation";
import { popupsUnderway } from "./popups";
import { requestEnded, requestsOf } from "./requests";
import { runtimeOf } from "./runtime";
import type { Tab } from "./state";
import { noticeAdded } from "./tabs";

const LOADS = new Set(["script", "stylesheet", "sub_frame"]);
/** These stay open by design. */
const STREAMS = new Set(["websocket", "media"]);
/** Some things end without an event, such as the wait for a navigation or a download that never begins. */
const LOOK_AGAIN_MS = 25;
/** A script that no watched frame has had this long after its download is for another frame or a worker. */
const ARRIVAL_MS = 250;

export interface BrowserWatch {
  since: number;
  /** There has been a navigation, dialog, popup or download. */
  noticed: boolean;
  /** The loads that a look has seen ended. */
  loaded: WeakSet<Request>;
  /** The last look found the browser at work. */
  wasWaiting?: boolean;
}

export interface BrowserWork {
  waiting: Waiting;
  /** The open requests of fetch and XMLHttpRequest, which the page usually counts itself. */
  fetches: number;
  noticed: boolean;
}

export function watchBrowser(tab: Tab): void {
  runtimeOf(tab).watch = { since: Date.now(), noticed: false, loaded: new WeakSet() };
}

/** arrived has the addresses of what has reached the watched frames, if they can tell. */
export async function browserWork(tab: Tab, arrived?: string[]): Promise<BrowserWork> {
  await popupsUnderway(tab);
  const watch = watchOf(tab);
  const waiting = waitingOf(tab);
  watch.wasWaiting = isWaiting(waiting);
  for (const request of unseenLoads(tab)) if (hasReachedPage(request, arrived)) watch.loaded.add(request);
  const isOpenFetch = ({ type, began, ended }: Request) => type === "xmlhttprequest" && began >= watch.since && !ended;
  return { waiting, fetches: requestsOf(tab).filter(isOpenFetch).length, noticed: watch.noticed };
}

/** Whether any of the blobs that frames were given has neither loaded nor become a download. */
export async function isLoadingBlob(tab: Tab, blobs: LoadingBlob[]): Promise<boolean> {
  const downloaded = await Promise.all(blobs.map((blob) => followIfDownloaded(tab, blob, watchOf(tab).since)));
  return downloaded.includes(false);
}

export function hasBrowserWork(tab: Tab): boolean {
  return isWaiting(waitingOf(tab));
}

/** Resolves or rejects when it is worth looking at the tab again. */
export async function nextActivity(tab: Tab, abort: AbortSignal): Promise<void> {
  if (!hasBrowserWork(tab) && watchOf(tab).wasWaiting) return;
  const heard = new AbortController();
  const limited = within(LOOK_AGAIN_MS, AbortSignal.any([abort, heard.signal]));
  const ours = (other: Tab) => (other === tab ? true : undefined);
  await Promise.race([requestEnded.first(ours, limited), navigationEnded.first(ours, limited)]);
  heard.abort();
}

export function network(tab: Tab): Network {
  const all = requestsOf(tab).filter((request) => !STREAMS.has(request.type));
  return {
    open: all.filter((request) => request.ended === undefined).length,
    quietMs: Math.round(Date.now() - Math.max(0, ...all.map((request) => request.ended ?? request.began))),
  };
}

function watchOf(tab: Tab): BrowserWatch {
  const runtime = runtimeOf(tab);
  runtime.watch ??= { since: 0, noticed: false, loaded: new WeakSet() };
  return runtime.watch;
}

function waitingOf(tab: Tab): Waiting {
  const downloads = downloadsUnderway(tab, watchOf(tab).since);
  return { navigation: isNavigating(tab), requests: unseenLoads(tab).length, downloads };
}

/** On a busy machine, a script reaches its page well after the browser has finished downloading it. */
function hasReachedPage({ type, url, ended, error, redirect }: Request, arrived: string[] | undefined): boolean {
  if (ended === undefined) return false;
  if (type !== "script" || error || redirect || !arrived) return true;
  return arrived.includes(url) || Date.now() - ended > ARRIVAL_MS;
}

/** A script that has just arrived has not run yet, so it counts once more, even if no look saw it on its way. */
function unseenLoads(tab: Tab): Request[] {
  const { since, loaded } = watchOf(tab);
  return requestsOf(tab).filter((request) => LOADS.has(request.type) && request.began >= since && !loaded.has(request));
}

export function installActivity(): void {
  noticeAdded.on((tab) => {
    const watch = runtimeOf(tab).watch;
    if (watch) watch.noticed = true;
  });
}
