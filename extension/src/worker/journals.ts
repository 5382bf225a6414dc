// The journals of held tabs, and the checkpoints in storage.session by which they outlive the worker.

import type { Issue, Line, LogPage } from "../wire.gen";
import { ignore, Signal } from "./async";
import { type Entry, hasFailed, Journal } from "./journal";
import { runtimeOf } from "./runtime";
import { restored, type Tab } from "./state";
import { tabReleased } from "./tabs";

const TAB_BYTES = 256 << 10;
const TOTAL_BYTES = 6 << 20;
/** Room for a checkpoint's pages and marks. */
const HEAD_BYTES = 8 << 10;
const DELAY_MS = 250;
const PREFIX = "log:";

interface Checkpoint {
  pages: LogPage[];
  marks: Journal["marks"];
  lastOrder: number;
  lines: Line[];
  requests: Entry[];
  issues: Issue[];
}

export const journalChanged = new Signal<[Tab]>();

/** Checkpoints as JSON text, by key. */
const stored = new Map<string, string>();
let isLoaded = false;

const loading = Promise.withResolvers<void>();

/** Resolves once the checkpoints have been read back. */
export const journalsLoaded = loading.promise;

async function loadCheckpoints(): Promise<void> {
  const [all] = await Promise.all([chrome.storage.session.get(null), restored]);
  for (const [key, text] of Object.entries(all)) {
    if (key.startsWith(PREFIX)) stored.set(key, text as string);
  }
  isLoaded = true;
}

/** The journal of a held tab. Callers that may run as the worker starts go through withJournal. */
export function journalOf(tab: Tab): Journal {
  let journal = runtimeOf(tab).journal;
  if (!journal) {
    journal = new Journal(() => {
      saveSoon(tab);
      journalChanged.emit(tab);
    });
    const text = stored.get(keyOf(tab));
    if (text) restore(journal, JSON.parse(text));
    runtimeOf(tab).journal = journal;
  }
  return journal;
}

/** Runs work once the checkpoints are back, in the order of the calls, if the tab is still held. */
export function withJournal(tab: Tab, work: (journal: Journal) => void): void {
  if (!isLoaded) journalsLoaded.then(() => withJournal(tab, work));
  else if (tab.holder) work(journalOf(tab));
}

/** Empty until the checkpoints are back. */
export function entriesOf(tab: Tab): Entry[] {
  return runtimeOf(tab).journal?.requests ?? [];
}

function keyOf(tab: Tab): string {
  return PREFIX + tab.handle;
}

function saveSoon(tab: Tab): void {
  if (runtimeOf(tab).isCheckpointDue) return;
  runtimeOf(tab).isCheckpointDue = true;
  setTimeout(() => {
    runtimeOf(tab).isCheckpointDue = false;
    const journal = runtimeOf(tab).journal;
    if (!journal) return;
    stored.delete(keyOf(tab));
    const others = stored.values().reduce((sum, text) => sum + bytesOf(text), 0);
    const text = JSON.stringify(checkpoint(journal, Math.min(TAB_BYTES, TOTAL_BYTES - others) - HEAD_BYTES));
    stored.set(keyOf(tab), text);
    chrome.storage.session.set({ [keyOf(tab)]: text }).catch(ignore);
  }, DELAY_MS);
}

function bytesOf(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Keeps what went wrong first, then the newest of the rest. What is left out counts as dropped. */
function checkpoint(journal: Journal, room: number): Checkpoint {
  const lines = journal.lines.all();
  const requests = journal.requests.map((request) => ({ ...request, exchange: undefined }));
  const kept = new Set<object>();
  const keep = (entries: object[], share: number) => {
    const floor = room * (1 - share);
    for (const entry of entries.toReversed()) {
      const bytes = kept.has(entry) ? 0 : bytesOf(JSON.stringify(entry)) + 1;
      if (room - bytes < Math.max(0, floor)) return;
      room -= bytes;
      kept.add(entry);
    }
  };
  const errors = lines.filter(({ level }) => level === "error");
  keep(errors, 0.6);
  keep(requests.filter(hasFailed), 0.5);
  keep(journal.issues, 0.3);
  keep(requests, 0.5);
  keep(lines, 1);

  const copy = new Journal(ignore);
  copy.pages = journal.pages.map((page) => ({ ...page, url: page.url.slice(0, 500) }));
  const sift = <T extends { page?: number; count?: number }>(entries: T[], what: Parameters<Journal["drop"]>[0]) => {
    for (const entry of entries) if (!kept.has(entry)) copy.drop(what, entry.page, entry.count);
    return entries.filter((entry) => kept.has(entry));
  };
  return {
    pages: copy.pages,
    marks: journal.marks,
    lastOrder: journal.lines.newest,
    lines: sift(lines, "droppedLines"),
    requests: sift(requests, "droppedRequests"),
    issues: sift(journal.issues, "droppedIssues"),
  };
}

function restore(journal: Journal, { pages, marks, lastOrder, lines, requests, issues }: Checkpoint): void {
  Object.assign(journal, { pages, marks, requests, issues, lines: journal.newLines(lastOrder) });
  journal.lines.restore(lines);
  journal.page.restarted = true;
  for (const request of requests) if (!request.ended) Object.assign(request, { ended: Date.now(), lost: true });
}

export function installJournals(): void {
  loadCheckpoints().then(loading.resolve, loading.reject);

  tabReleased.on((tab) => {
    runtimeOf(tab).journal = undefined;
    journalsLoaded.then(() => {
      const isHeldAgain = !!runtimeOf(tab).journal;
      if (isHeldAgain || !stored.has(keyOf(tab))) return;
      stored.delete(keyOf(tab));
      chrome.storage.session.remove(keyOf(tab));
    });
  });
}
