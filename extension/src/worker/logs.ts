// Fills a tab's journal with what its frames report, and answers questions about it.

import type { Batch } from "../common/report";
import { allows } from "../common/sites";
import type { Log, LogQuery, Request } from "../wire.gen";
import { ignore, until, within } from "./async";
import { isServerFetch } from "./fetch";
import { frameNumber, MAIN_FRAME } from "./frameNumbers";
import { inject } from "./injection";
import { replayConsole } from "./inspector";
import { hasFailed, isBeacon, isWrite, type Journal } from "./journal";
import { journalChanged, journalOf, journalsLoaded, withJournal } from "./journals";
import { askPage } from "./pageCalls";
import { isConnected, pageReported } from "./pages";
import { policyOf } from "./policy";
import { addressOf } from "./requests";
import { runtimeOf } from "./runtime";
import { agents, type Tab, whenRestored } from "./state";
import { heldByChromeId, tabHeld } from "./tabs";

const FLUSH_MS = 2000;
const ANSWER_MS = 100;
const MAX_LATE_FRAMES = 5;
const MAX_WATCHES = 100;
const MAX_UNTIMED = 200;
/** The page and webRequest stamp a request by different clocks. */
const SKEW_MS = 50;
const MAX_FETCHED = 1000;

export async function readLog(query: LogQuery, tab: Tab, abort: AbortSignal): Promise<Log> {
  await journalsLoaded;
  const journal = journalOf(tab);
  const isFlushed = needsFlush(query, journal) ? await flush(tab, journal, within(FLUSH_MS, abort)) : true;
  if (query.writes) await writesAnswered(tab, journal, query.causedSince ?? 0, within(ANSWER_MS, abort));
  const { marks, lines } = journal;
  if (query.look) {
    marks.looks = [marks.looks[1], lines.newest];
    journal.changed();
  }

  // What happened while an action waited for its element is not the action's doing.
  const { causedSince: mark = 0 } = query;
  const since = mark && (journal.watches.find((at) => at >= mark) ?? mark);
  const isPoll = (request: Request) =>
    request.type === "xmlhttprequest" && (journal.fetched.get(fetchKeyOf(request)) ?? since) < since;
  // The person may have taken the tab to a site that its holder may not see.
  const policy = policyOf(agents.get(tab.holder ?? ""));
  const forbidden = journal.pages.filter(({ url }) => !allows(policy, url)).map(({ page }) => page);
  const isInScope = ({ page = 0 }: { page?: number }) =>
    (since > 0 || query.preserved || page === journal.page.page) && !forbidden.includes(page);
  return {
    pages: journal.pages
      .filter((page) => page.url && isInScope(page))
      .map((page) => (tab.advanced && tab.lease ? { ...page, foreignScripts: undefined } : page)),
    lines: (query.console ? lines.all() : [])
      .filter((line) => isInScope(line) && (line.causedAt ?? 0) >= since && (!query.troubled || line.level === "error"))
      .sort((a, b) => Math.floor(a.at) - Math.floor(b.at)),
    requests: (query.requests ? journal.requests : [])
      .filter((request) => isInScope(request) && (!query.request || request.id === query.request))
      .filter((request) => request.began >= since && !isPoll(request))
      .filter((request) => !query.troubled || isTold(request, query))
      .map((request) => (query.exchanges ? request : { ...request, exchange: undefined })),
    issues: (query.issues ? journal.issues : []).filter((issue) => isInScope(issue) && issue.at >= since),
    seen: marks.looks[0],
    busy: !isFlushed,
  };
}

/** Unless this holds, a footer about the time since then has nothing to say. */
export function mayHaveTrouble(tab: Tab, since: number): boolean {
  const { lines, issues = [], requests = [] } = runtimeOf(tab).journal ?? {};
  return (
    lines?.hasErrorCausedSince(since) ||
    issues.some(({ at }) => at >= since) ||
    requests.some((request) => request.began >= since && isTold(request, { writes: true }) && !isIcon(request))
  );
}

/** Chrome asks every site for one, and no footer names it. */
function isIcon(request: Request): boolean {
  return !isWrite(request) && request.url.endsWith("/favicon.ico");
}

/** Reading an address does not make a write to it a poll. */
function fetchKeyOf(request: Pick<Request, "url" | "method">): string {
  return isWrite(request) ? `${request.method} ${request.url}` : request.url;
}

function isTold(request: Request, { writes }: LogQuery): boolean {
  return hasFailed(request) || (!!writes && isWrite(request));
}

/** The page may have its answer a moment before the worker hears of it. */
async function writesAnswered(tab: Tab, journal: Journal, since: number, abort: AbortSignal): Promise<void> {
  const isOpen = (request: Request) =>
    request.began >= since && isWrite(request) && !isBeacon(request) && !request.status && !request.ended;
  const areAnswered = () => !journal.requests.some(isOpen) || undefined;
  if (!areAnswered())
    await journalChanged.first((other) => (other === tab ? areAnswered() : undefined), abort).catch(ignore);
}

/** An action's own lines came as it settled, so a footer asks the page only whether a request that it names was a poll. */
function needsFlush(query: LogQuery, { requests, page }: Journal): boolean {
  const { console, issues, causedSince, troubled } = query;
  if (causedSince && troubled)
    return requests.some((request) => request.began >= causedSince && isTold(request, query));
  return !!(console || issues || causedSince || page.serviceWorker);
}

/** Resolves false if a frame did not answer in time. One that cannot be asked has nothing to send. */
async function flush(tab: Tab, journal: Journal, abort: AbortSignal): Promise<boolean> {
  const frames = [MAIN_FRAME, ...Object.values(tab.frames).filter((frame) => isConnected(tab, frame))];
  await Promise.all(frames.map((frame) => askPage(tab, frame, "page.flushLog", undefined, abort).catch(ignore)));
  if (!tab.dialog) await until(replayConsole(tab, journal), abort).catch(ignore);
  return !abort.aborted;
}

function addBatch(journal: Journal, { frame, lines, dropped, fetched, handled, hookedAt, watchedAt }: Batch): void {
  const { page } = journal;
  if (watchedAt) journal.watches = [...journal.watches, watchedAt].slice(-MAX_WATCHES);
  for (const { text, stack } of handled) journal.lines.retract(text, stack);
  for (const [address, causedAt, method] of fetched) {
    const url = addressOf(address);
    if (page.serviceWorker) journal.untimed = [...journal.untimed.slice(1 - MAX_UNTIMED), { url, method }];
    for (const key of [url, fetchKeyOf({ url, method: method.toUpperCase() })]) {
      const latest = Math.max(causedAt, journal.fetched.get(key) ?? 0);
      journal.fetched.delete(key);
      journal.fetched.set(key, latest);
      const [leastRecent = ""] = journal.fetched.keys();
      if (journal.fetched.size > MAX_FETCHED) journal.fetched.delete(leastRecent);
    }
  }
  if (hookedAt && !frame) page.hookedAt = hookedAt;
  if (hookedAt && frame?.startsWith("http") && !page.taken) {
    page.lateFrames = [...(page.lateFrames ?? []), frame.slice(0, 200)].slice(0, MAX_LATE_FRAMES);
  }
  for (const line of lines) journal.lines.add({ ...line, frame: frame?.slice(0, 500), page: page.page });
  journal.drop("droppedLines", page.page, dropped);
  if (lines.length || handled.length || hookedAt) journal.changed();
}

/** The request is known already if the service worker let it pass, sent it on as a write, or the debugger saw it. */
function addTimed(journal: Journal, timed: Pick<Request, "url" | "type" | "status" | "began" | "ended">): void {
  if (isServerFetch(timed.url)) return;
  const url = addressOf(timed.url);
  const asked = journal.untimed.findIndex((other) => other.url === url);
  const method = asked < 0 ? undefined : journal.untimed.splice(asked, 1)[0]?.method;
  const isMeanwhile = ({ began }: Request) => began >= timed.began - SKEW_MS && began <= (timed.ended ?? 0) + SKEW_MS;
  const twin = journal.requests.find(
    (other) => !other.isTimed && other.url === url && (!method || other.method === method) && isMeanwhile(other),
  );
  // The page is told no status for a request that failed, nor for another origin's answer without CORS.
  const answer = { method: method ?? "GET", from: "service worker", lost: !timed.status };
  (twin ?? journal.addRequest({ ...timed, ...answer, url })).isTimed = true;
}

/** A new document makes itself known by its commit or by its script's port, whichever comes first. */
function onNewDocument(
  chromeId: number | undefined,
  { frameId, documentId, documentLifecycle, url = "" }: NewDocument,
): void {
  const tab = heldByChromeId(chromeId);
  if (tab && frameId === 0 && documentLifecycle === "active")
    withJournal(tab, (journal) => journal.beginPage(documentId, url));
}

interface NewDocument {
  frameId?: number;
  documentId?: string;
  documentLifecycle?: string;
  url?: string;
}

export function installLogs(): void {
  pageReported.on((tab, report) => {
    if ("batch" in report) withJournal(tab, (journal) => addBatch(journal, report.batch));
    if ("throughWorker" in report) withJournal(tab, (journal) => addTimed(journal, report.throughWorker));
    if ("serviceWorker" in report || "foreignScripts" in report)
      withJournal(tab, ({ page }) => Object.assign(page, report));
    if ("issue" in report) withJournal(tab, (journal) => journal.addIssue(report.issue));
  });

  // A page that was open before its tab was held is heard from now on, not from the agent's first call on it.
  tabHeld.on(async (tab) => {
    const frames = (await chrome.webNavigation.getAllFrames({ tabId: tab.chromeId }).catch(ignore)) ?? [];
    withJournal(tab, (journal) => {
      for (const { frameId, documentId, documentLifecycle, url } of frames) {
        if (documentLifecycle !== "active" || (frameId === 0 && url === "about:blank")) continue;
        if (frameId === 0 && !journal.marks.documentId) {
          journal.page.url = url;
          journal.marks.documentId = documentId;
        }
        if (!isConnected(tab, frameNumber(tab, frameId))) inject(tab, frameId).catch(ignore);
      }
    });
  });

  chrome.webNavigation.onCommitted.addListener(whenRestored((details) => onNewDocument(details.tabId, details)));
  chrome.runtime.onConnect.addListener(whenRestored(({ sender }) => onNewDocument(sender?.tab?.id, sender ?? {})));
}
