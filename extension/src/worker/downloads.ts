// Downloads that an agent caused. Chrome does not say which tab a download came from, so it is matched by address.

import { messageOf } from "../common/fault";
import type { LoadingBlob } from "../common/port";
import { downloadKey, type Saving } from "../common/report";
import type { Download, Request } from "../wire.gen";
import { ignore } from "./async";
import { MAIN_FRAME } from "./frameNumbers";
import type { Entry } from "./journal";
import { journalOf, journalsLoaded, withJournal } from "./journals";
import { pageReported } from "./pages";
import { closeDownloadTab } from "./popups";
import { addressOf, requestAnswered, requestsOf } from "./requests";
import { runtimeOf } from "./runtime";
import { type Tab, tabs, whenRestored } from "./state";
import { notify } from "./tabs";

/** How long after a tab asks for an address a download of it is still that tab's. */
const MATCH_MS = 10_000;
/** A download that has not appeared by then is reported as held. Settling waits a little longer, to hear of that. */
const HELD_MS = 1500;
const APPEAR_MS = HELD_MS + 100;
const NEVER_SHOWN = /^(application\/(octet-stream|zip|gzip|vnd\.(ms-|openxml))|text\/csv)/i;
const MAX_REMEMBERED = 100;

interface Expected {
  tab: Tab;
  url: string;
  at: number;
}

let expected: Expected[] = [];
/** What has been taken for the cause of a download. A second one of that address is the person's. */
const matched = new WeakSet<object>();
const underway = new Map<number, { tab: Tab; at: number }>();

function expectDownload(tab: Tab, url: string): void {
  const entry = { tab, url, at: Date.now() };
  expected = [...expected.filter(({ at }) => Date.now() - at < MATCH_MS), entry];
  setTimeout(() => {
    if (expected.includes(entry) && tab.holder) notify(tab, { download: { url: url.slice(0, 200), held: true } });
  }, HELD_MS);
}

/** A frame's request may turn out to be a download, which the page does not know beforehand. */
function expectIfAttachment(tab: Tab, request: Entry): void {
  const headers = request.exchange?.responseHeaders ?? [];
  const header = (wanted: string) => headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? "";
  const isFile = /^\s*attachment/i.test(header("content-disposition")) || NEVER_SHOWN.test(header("content-type"));
  const isAgents = tab.isAgentsTurn && request.type.endsWith("_frame") && request.status === 200;
  if (!isAgents || !isFile || matched.has(request)) return;
  matched.add(request);
  expectDownload(tab, downloadKey(request.url));
}

async function saveForPage(tab: Tab, { download, copy, name }: Saving): Promise<void> {
  const entry = expected.find((other) => other.tab === tab && other.url === download);
  if (!entry) return;
  try {
    if (!copy) throw new Error("its content could not be read");
    entry.url = downloadKey(copy);
    // Chrome tidies a page's file name in this way, but refuses an extension's.
    const filename = name.replace(/[\p{C}\\/:*?"<>|~]/gu, "_").replace(/^[. ]+|[. ]+$/g, "");
    await chrome.downloads.download({ url: copy, filename: filename || undefined });
  } catch (error) {
    expected = expected.filter((other) => other !== entry);
    notify(tab, { download: { url: download.slice(0, 200), error: messageOf(error) } });
  }
}

export function downloadsUnderway(tab: Tab, since: number): number {
  const coming = expected.filter(({ at }) => Date.now() - at < APPEAR_MS);
  return [...coming, ...underway.values()].filter((entry) => entry.tab === tab && entry.at >= since).length;
}

export async function listDownloads(tab: Tab): Promise<Download[]> {
  await journalsLoaded;
  const found = await Promise.all(journalOf(tab).marks.downloads.map((id) => chrome.downloads.search({ id })));
  return found.flat().map(describe);
}

function describe({ url, filename, bytesReceived, state, error }: chrome.downloads.DownloadItem): Download {
  return { url: url.slice(0, 200), path: filename, bytes: bytesReceived, done: state === "complete", error };
}

function ownerOf({ url, finalUrl }: chrome.downloads.DownloadItem): Tab | undefined {
  const isRecent = (at: number) => Date.now() - at < MATCH_MS;
  const announced = expected.find(
    (entry) => isRecent(entry.at) && [url, finalUrl].map(downloadKey).includes(entry.url),
  );
  expected = expected.filter((entry) => entry !== announced);
  const acting = [...tabs.values()].filter((tab) => tab.holder && tab.isAgentsTurn);

  // A new tab's first request is made before the tab can be watched.
  for (const opener of acting) {
    const popup = runtimeOf(opener).lastPopup;
    if (popup?.url !== url || !isRecent(popup.at) || matched.has(popup) || popup.tab.nextRef[MAIN_FRAME]) continue;
    matched.add(popup);
    closeDownloadTab(popup.tab);
    return opener;
  }
  if (announced) return announced.tab;

  const isCause = (request: Request) =>
    request.type.endsWith("_frame") &&
    request.url === addressOf(finalUrl) &&
    isRecent(request.ended ?? Date.now()) &&
    !matched.has(request);
  for (const tab of acting) {
    const request = requestsOf(tab).findLast(isCause);
    if (!request) continue;
    matched.add(request);
    return tab;
  }
  return undefined;
}

async function notifyOfDownload(id: number): Promise<void> {
  const [item] = await chrome.downloads.search({ id });
  const tab = underway.get(id)?.tab;
  if (!tab || !item) return;
  if (item.state !== "in_progress") underway.delete(id);
  if (!tab.holder) return;
  const now = describe(item);
  tab.notices = tab.notices.filter(({ download }) => download?.url !== now.url || download.done || download.error);
  notify(tab, { download: now });
}

function follow(tab: Tab, id: number): void {
  underway.set(id, { tab, at: Date.now() });
  notifyOfDownload(id);
  withJournal(tab, ({ marks, changed }) => {
    marks.downloads = [...marks.downloads, id].slice(-MAX_REMEMBERED);
    changed();
  });
}

/** A blob that a frame cannot show becomes a download, with no request or event. Answers whether this one has, or is held. */
export async function followIfDownloaded(tab: Tab, { url, unshownMs }: LoadingBlob, since: number): Promise<boolean> {
  const [item] = await chrome.downloads.search({ url, startedAfter: new Date(since).toISOString() });
  if (item && !journalOf(tab).marks.downloads.includes(item.id)) follow(tab, item.id);
  if (item || unshownMs < HELD_MS) return !!item;
  if (!tab.notices.some(({ download }) => download?.url === url)) notify(tab, { download: { url, held: true } });
  return true;
}

export function installDownloads(): void {
  pageReported.on((tab, report) => {
    if ("download" in report) expectDownload(tab, report.download);
    if ("save" in report) saveForPage(tab, report.save).catch(ignore);
  });
  requestAnswered.on(expectIfAttachment);

  chrome.downloads.onCreated.addListener(
    whenRestored((item) => {
      const tab = ownerOf(item);
      if (tab) follow(tab, item.id);
    }),
  );

  chrome.downloads.onChanged.addListener(
    whenRestored(({ id, state, filename }) => {
      if (underway.has(id) && (state || filename)) notifyOfDownload(id);
    }),
  );
}
