// The requests of held tabs, as webRequest reports them. No other tab's are kept.

import type { Exchange, Header, Request } from "../wire.gen";
import { Signal } from "./async";
import { registerScriptsFor } from "./contentScripts";
import { isServerFetch } from "./fetch";
import { type Entry, isWrite, type Journal, withoutHash } from "./journal";
import { entriesOf, withJournal } from "./journals";
import { pageReported } from "./pages";
import { runtimeOf } from "./runtime";
import type { Tab } from "./state";
import { isActing, tabHeld, tabReleased, tabStateChanged } from "./tabs";

export const MAX_BODY = 16 << 10;
const MAX_URL = 8 << 10;

export const requestEnded = new Signal<[Tab, Request]>();
export const requestAnswered = new Signal<[Tab, Entry]>();
/** Chrome wants HTTP credentials for a request, and has none that it has not tried. */
export const credentialsWanted = new Signal<[Tab, Entry]>();

/** Those that went to the network, oldest first. */
export function requestsOf(tab: Tab): Request[] {
  return entriesOf(tab).filter((entry) => entry.chromeId);
}

/** The request for the tab's newest document, if it is the one at that address. */
export function documentResponse(tab: Tab, url: string): Request | undefined {
  const newest = requestsOf(tab).findLast((request) => request.type === "main_frame");
  return newest?.url === addressOf(url) ? newest : undefined;
}

/** An address as it is kept, and compared. */
export function addressOf(url: string): string {
  return withoutHash(url).slice(0, MAX_URL);
}

function begin(journal: Journal, details: chrome.webRequest.OnBeforeRequestDetails): void {
  const { requestId: chromeId, method, type, timeStamp: began, documentId, initiator: origin, requestBody } = details;
  const url = addressOf(details.url);
  const seen = { chromeId, method, url, type, began, documentId, exchange: { ...bodyOf(requestBody), origin } };
  // The debugger may have told of it first. Identical requests reach both in the same order.
  const twin = journal.requests.find(
    (other) =>
      !other.chromeId && !other.from && other.url === url && other.method === method && (other.ended ?? began) >= began,
  );
  if (twin) Object.assign(twin, seen);
  else journal.addRequest(seen);
}

function bodyOf(body: chrome.webRequest.OnBeforeRequestDetails["requestBody"]): Exchange {
  if (body?.formData) {
    const fields = Object.entries(body.formData).flatMap(([name, values]) =>
      values.map((value) => [name, typeof value === "string" ? value : "(binary)"]),
    );
    const text = new URLSearchParams(fields).toString();
    return { body: text.slice(0, MAX_BODY), bodyCut: text.length > MAX_BODY, form: true };
  }
  const exchange: Exchange = { bodyCut: !!body?.error };
  let room = MAX_BODY;
  for (const { bytes } of body?.raw ?? []) {
    // A part without bytes is a file, which Chrome does not show.
    exchange.bodyCut ||= !bytes || bytes.byteLength > room;
    if (bytes) exchange.body = (exchange.body ?? "") + new TextDecoder().decode(bytes.slice(0, room));
    room = Math.max(0, room - (bytes?.byteLength ?? 0));
  }
  return exchange;
}

function headersOf(headers: chrome.webRequest.HttpHeader[] = []): Header[] {
  return headers.map(({ name, value = "" }) => ({ name, value }));
}

function answer(entry: Entry, details: Omit<chrome.webRequest.OnHeadersReceivedDetails, "ip">): void {
  const responseHeaders = headersOf(details.responseHeaders);
  const length = Number(responseHeaders.find(({ name }) => name.toLowerCase() === "content-length")?.value);
  if (Number.isSafeInteger(length)) entry.bytes ??= length;
  entry.status = details.statusCode;
  entry.answered = details.timeStamp;
  entry.exchange = { ...entry.exchange, responseHeaders, statusLine: details.statusLine };
}

function end(entry: Entry, details: { timeStamp: number; fromCache: boolean; ip?: string; statusCode?: number }): void {
  entry.ended = details.timeStamp;
  entry.lost = undefined;
  const wasChallenge = entry.status === 401 || entry.status === 407;
  entry.status = wasChallenge ? (details.statusCode ?? entry.status) : (entry.status ?? details.statusCode);
  if (details.fromCache) entry.from = "cache";
  if (entry.exchange) entry.exchange.address = details.ip;
}

/** A way in which an action's write leaves under another tab's id, or none. No filter picks such requests out. */
export interface Outlet {
  type: "xmlhttprequest" | "main_frame";
  isFor(tab: Tab, request: chrome.webRequest.OnBeforeRequestDetails): boolean;
}

/** A service worker or a shared worker sends its pages' requests as its own. */
const TABLESS_WORKER: Outlet = {
  type: "xmlhttprequest",
  isFor: (tab, { tabId, initiator }) =>
    tabId === chrome.tabs.TAB_ID_NONE &&
    runtimeOf(tab)
      .pages.values()
      .some(({ port }) => port.sender?.origin === initiator),
};

/** Only trusted input can post a form to a new tab. */
const NEW_TAB: Outlet = {
  type: "main_frame",
  isFor: (tab, { tabId }) => tabId === runtimeOf(tab).lastPopup?.tab.chromeId,
};

/** Collects the tab's own requests, or else its writes through the outlet, until the tab is released. */
function collect(tab: Tab, outlet?: Outlet): void {
  const { collectors } = runtimeOf(tab);
  if (collectors.has(outlet)) return;
  const filter: chrome.webRequest.RequestFilter = outlet
    ? { urls: ["<all_urls>"], types: [outlet.type] }
    : { urls: ["<all_urls>"], tabId: tab.chromeId };
  const { onBeforeRequest, onSendHeaders, onHeadersReceived, onBeforeRedirect, onCompleted, onErrorOccurred } =
    chrome.webRequest;
  const { onResponseStarted, onAuthRequired } = chrome.webRequest;
  const updating =
    <Details extends { requestId: string; tabId: number }>(update: (entry: Entry, details: Details) => void) =>
    (details: Details): undefined => {
      if (outlet && details.tabId === tab.chromeId) return;
      withJournal(tab, (journal) => {
        const entry = journal.requests.findLast(({ chromeId }) => chromeId === details.requestId);
        // What a write through an outlet is redirected to is no write, and has no entry.
        if (!entry || (outlet && entry.ended)) return;
        update(entry, details);
        journal.changed();
        if (entry.ended) requestEnded.emit(tab, entry);
      });
    };

  const began = (details: chrome.webRequest.OnBeforeRequestDetails): undefined => {
    if (outlet && !(isActing(tab) && isWrite(details) && outlet.isFor(tab, details))) return;
    // Another tab's document must not be taken for this one's.
    const type = outlet === NEW_TAB ? "other" : details.type;
    if (!isServerFetch(details.url)) withJournal(tab, (journal) => begin(journal, { ...details, type }));
  };
  const sent = updating((entry, { requestHeaders }: chrome.webRequest.OnSendHeadersDetails) => {
    entry.exchange = { ...entry.exchange, requestHeaders: headersOf(requestHeaders) };
  });
  const answered = updating((entry, details: chrome.webRequest.OnHeadersReceivedDetails) => {
    answer(entry, details);
    requestAnswered.emit(tab, entry);
  });
  // After a challenge that Chrome has met by itself, only this event tells of the last answer.
  const started = updating((entry, details: chrome.webRequest.OnResponseStartedDetails) => {
    if (entry.status === 401 && details.statusCode !== 401) answer(entry, details);
  });
  const challenged = updating((entry) => credentialsWanted.emit(tab, entry));
  const redirected = updating((entry, details: chrome.webRequest.OnBeforeRedirectDetails) => {
    end(entry, details);
    entry.redirect = addressOf(details.redirectUrl);
    if (entry.type.endsWith("_frame")) registerScriptsFor(tab, details.redirectUrl);
  });
  const completed = updating<chrome.webRequest.OnCompletedDetails>(end);
  const failed = updating((entry, details: chrome.webRequest.OnErrorOccurredDetails) => {
    // Chrome first asks its cache alone for a font, and then asks again. That is no failure, and DevTools shows none.
    if (entry.type === "font" && details.error === "net::ERR_CACHE_MISS") {
      withJournal(tab, ({ requests }) => requests.splice(requests.indexOf(entry), 1));
    }
    end(entry, details);
    entry.error = details.error;
  });

  onBeforeRequest.addListener(began, filter, outlet ? [] : ["requestBody"]);
  // Without extraHeaders Chrome leaves out cookies, the referrer and the origin.
  if (!outlet) {
    onSendHeaders.addListener(sent, filter, ["requestHeaders", "extraHeaders"]);
    onResponseStarted.addListener(started, { ...filter, types: ["main_frame"] }, ["responseHeaders"]);
    onAuthRequired.addListener(challenged, filter);
  }
  onHeadersReceived.addListener(answered, filter, outlet ? [] : ["responseHeaders", "extraHeaders"]);
  onBeforeRedirect.addListener(redirected, filter);
  onCompleted.addListener(completed, filter);
  onErrorOccurred.addListener(failed, filter);
  collectors.set(outlet, () => {
    onBeforeRequest.removeListener(began);
    onSendHeaders.removeListener(sent);
    onHeadersReceived.removeListener(answered);
    onResponseStarted.removeListener(started);
    onAuthRequired.removeListener(challenged);
    onBeforeRedirect.removeListener(redirected);
    onCompleted.removeListener(completed);
    onErrorOccurred.removeListener(failed);
  });
}

export function installRequests(): void {
  tabHeld.on((tab) => {
    collect(tab);
    if (tab.hasTablessWorker) collect(tab, TABLESS_WORKER);
  });

  tabStateChanged.on((tab) => {
    if (tab.holder && tab.advanced) collect(tab, NEW_TAB);
  });

  pageReported.on((tab, report) => {
    if (!("serviceWorker" in report || "sharedWorker" in report)) return;
    tab.hasTablessWorker = true;
    collect(tab, TABLESS_WORKER);
  });

  tabReleased.on((tab) => {
    tab.hasTablessWorker = false;
    const { collectors } = runtimeOf(tab);
    for (const stop of collectors.values()) stop();
    collectors.clear();
  });
}
