// Requests that the server makes through a page, so that they carry all that the page's own do: cookies, a password,
// a client certificate, added headers. The page cannot see where a redirect leads, but webRequest can.

import type { Fetched, Fetching, Locating, Location } from "../wire.gen";
import { until, within } from "./async";
import { MAIN_FRAME } from "./frameNumbers";
import { askPage } from "./pageCalls";
import { awaitConsent } from "./policy";
import { agents, type Tab } from "./state";

/** webRequest may tell of a request a moment after the page has its answer. */
const WEB_REQUEST_MS = 2000;

/** By address. Each ends in a fragment that no page can guess, and that is never sent. */
const serverFetches = new Set<string>();
/** Each server has one such fragment for all its requests for scripts and their source maps. */
const mapFragments = new Set<string>();

export function isServerFetch(url: string): boolean {
  return serverFetches.has(url) || mapFragments.has(url.slice(url.indexOf("#")));
}

export function locate(locating: Locating, tab: Tab, abort: AbortSignal): Promise<Location[]> {
  mapFragments.add(locating.fragment);
  return askPage(tab, locating.frame, "page.sources/locate", locating, abort);
}

export async function fetchOnce(fetching: Fetching, tab: Tab, abort: AbortSignal): Promise<Fetched> {
  await awaitConsent(agents.get(tab.holder ?? ""), fetching.url, abort, tab.callBeganAt);
  const url = `${fetching.url.split("#")[0]}#${crypto.randomUUID()}`;
  const { onResponseStarted, onBeforeRedirect, onErrorOccurred } = chrome.webRequest;
  const heard = Promise.withResolvers<Partial<Fetched>>();
  const hear = (details: ResponseDetails): undefined => {
    if (details.url === url) heard.resolve(factsOf(details));
  };
  const filter = { urls: ["<all_urls>"], tabId: tab.chromeId };
  serverFetches.add(url);
  onResponseStarted.addListener(hear, filter, ["responseHeaders", "extraHeaders"]);
  onBeforeRedirect.addListener(hear, filter, ["responseHeaders", "extraHeaders"]);
  onErrorOccurred.addListener(hear, filter);
  try {
    const fetched = await askPage(tab, MAIN_FRAME, "page.links/fetch", { ...fetching, url }, abort);
    if (fetched.error === "timeout") return fetched;
    const facts = await until(heard.promise, within(WEB_REQUEST_MS, abort)).catch((): Partial<Fetched> => ({}));
    return fetched.status ? { ...fetched, cookies: facts.cookies } : { ...fetched, ...facts };
  } finally {
    serverFetches.delete(url);
    for (const event of [onResponseStarted, onBeforeRedirect, onErrorOccurred]) event.removeListener(hear);
  }
}

interface ResponseDetails {
  url: string;
  statusCode?: number;
  redirectUrl?: string;
  responseHeaders?: chrome.webRequest.HttpHeader[];
  error?: string;
}

function factsOf({ statusCode, redirectUrl, responseHeaders = [], error }: ResponseDetails): Partial<Fetched> {
  if (error) return { error };
  const set = responseHeaders.filter(({ name }) => name.toLowerCase() === "set-cookie");
  const cookies = set.map(({ value = "" }) => value.split("=")[0]?.trim() ?? "");
  return { status: statusCode, location: redirectUrl?.split("#")[0], cookies };
}
