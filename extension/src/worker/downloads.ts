// Downloads that an agent caused. Chrome does not say which tab a download came from, so it is matched by address.

import { downloadKey } from "../common/report";
import type { Download } from "../wire.gen";
import { journalOf, journalsLoaded, withJournal } from "./journals";
import { pageReported } from "./pages";
import { addressOf, requestsOf } from "./requests";
import { runtimeOf } from "./runtime";
import { type Tab, tabs, whenRestored } from "./state";
import { notify } from "./tabs";

/** How long after a tab asks for an address a download of it is still that tab's. */
const MATCH_MS = 10_000;
/** How long settling waits for a download that a page has asked for to appear. */
const APPEAR_MS = 1000;
const MAX_REMEMBERED = 100;

let expected: { tab: Tab; url: string; at: number }[] = [];
/** What has been taken for the cause of a download. A second one of that address is the person's. */
const matched = new WeakSet<object>();
const underway = new Map<number, { tab: Tab; at: number }>();

function expectDownload(tab: Tab, url: string): void {
  expected = [...expected.filter(({ at }) => Date.now() - at < MATCH_MS), { tab, url, at: Date.now() }];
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
  const announced = expected.find((entry) => isRecent(entry.at) && entry.url === downloadKey(url));
  expected = expected.filter((entry) => entry !== announced);
  if (announced) return announced.tab;

  for (const tab of tabs.values().filter((tab) => tab.holder && tab.isAgentsTurn)) {
    const request = requestsOf(tab).findLast(
      (r) =>
        r.type.endsWith("_frame") &&
        r.url === addressOf(finalUrl) &&
        isRecent(r.ended ?? Date.now()) &&
        !matched.has(r),
    );
    // A new tab's first request is made before the tab can be watched.
    const popup = runtimeOf(tab).lastPopup;
    const cause = request ?? (popup?.url === url && isRecent(popup.at) && !matched.has(popup) ? popup : undefined);
    if (!cause) continue;
    matched.add(cause);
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

export function installDownloads(): void {
  pageReported.on((tab, report) => {
    if ("download" in report) expectDownload(tab, report.download);
  });

  chrome.downloads.onCreated.addListener(
    whenRestored((item) => {
      const tab = ownerOf(item);
      if (!tab) return;
      underway.set(item.id, { tab, at: Date.now() });
      notifyOfDownload(item.id);
      withJournal(tab, ({ marks, changed }) => {
        marks.downloads = [...marks.downloads, item.id].slice(-MAX_REMEMBERED);
        changed();
      });
    }),
  );

  chrome.downloads.onChanged.addListener(
    whenRestored(({ id, state, filename }) => {
      if (underway.has(id) && (state || filename)) notifyOfDownload(id);
    }),
  );
}
