// The journals of held tabs, and the checkpoints in storage.session by which they outlive the worker.

import { ignore, Signal } from "./async";
import { bytesOf, checkpointOf, restoreCheckpoint } from "./checkpoint";
import { type Entry, Journal } from "./journal";
import { runtimeOf } from "./runtime";
import { restored, type Tab } from "./state";
import { tabReleased } from "./tabs";

const TAB_BYTES = 256 << 10;
const TOTAL_BYTES = 6 << 20;
/** Room for a checkpoint's pages and marks. */
const HEAD_BYTES = 8 << 10;
const DELAY_MS = 250;
const PREFIX = "log:";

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
    if (text) restoreCheckpoint(journal, JSON.parse(text));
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
  const runtime = runtimeOf(tab);
  if (runtime.isCheckpointDue) return;
  runtime.isCheckpointDue = true;
  setTimeout(() => {
    runtime.isCheckpointDue = false;
    if (runtime.journal) saveCheckpoint(keyOf(tab), runtime.journal);
  }, DELAY_MS);
}

function saveCheckpoint(key: string, journal: Journal): void {
  stored.delete(key);
  const usedByOthers = stored.values().reduce((sum, text) => sum + bytesOf(text), 0);
  const room = Math.min(TAB_BYTES, TOTAL_BYTES - usedByOthers) - HEAD_BYTES;
  const text = JSON.stringify(checkpointOf(journal, room));
  stored.set(key, text);
  chrome.storage.session.set({ [key]: text }).catch(ignore);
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
