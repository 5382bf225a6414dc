// Keeps the activity log in storage.local. No call waits for it: entries gather for a moment, and are written together.

import { CHUNK_DEEDS, CHUNK_PREFIX, type Chunk, chunksIn, type Deed, isKept, MAX_CHUNKS } from "../common/activity";
import { ignore, Queue } from "./async";

const DELAY_MS = 500;
const SWEEP = "activity";
const SWEEP_MINUTES = 6 * 60;

const writes = new Queue();
let unwritten: Deed[] = [];
/** The newest chunk. It is unknown until storage has been read. */
let last: { number: number; deeds: Deed[] } | undefined;

export function storeDeed(deed: Deed): void {
  if (!unwritten.length) setTimeout(() => writes.run(write).catch(ignore), DELAY_MS);
  unwritten.push(deed);
}

export function clearDeeds(): Promise<void> {
  unwritten = [];
  return writes.run(async () => {
    last = undefined;
    await chrome.storage.local.remove((await readChunks()).map(([number]) => CHUNK_PREFIX + number));
  });
}

/** A repeat only counts, and takes the later time. */
export function append(deeds: Deed[], deed: Deed): void {
  const previous = deeds.at(-1);
  const isRepeat =
    previous && (["agent", "site", "path", "kind", "text"] as const).every((key) => previous[key] === deed[key]);
  if (isRepeat && deed.at - previous.at < 60_000)
    Object.assign(previous, { at: deed.at, count: (previous.count ?? 1) + 1 });
  else deeds.push(deed);
}

async function readChunks(): Promise<[number, Chunk][]> {
  return chunksIn(await chrome.storage.local.get(null));
}

async function write(): Promise<void> {
  const deeds = unwritten.splice(0);
  if (!deeds.length) return;
  if (!last) {
    const [number = 0, chunk] = (await readChunks()).at(-1) ?? [];
    last = { number, deeds: chunk?.deeds ?? [] };
  }
  const changed: Record<string, Chunk> = {};
  const dropped: string[] = [];
  for (const deed of deeds) {
    if (last.deeds.length >= CHUNK_DEEDS) {
      last = { number: last.number + 1, deeds: [] };
      dropped.push(CHUNK_PREFIX + (last.number - MAX_CHUNKS));
    }
    append(last.deeds, deed);
    changed[CHUNK_PREFIX + last.number] = { version: 1, deeds: last.deeds };
  }
  await chrome.storage.local.set(changed);
  if (dropped.length) await chrome.storage.local.remove(dropped);
}

async function dropOldDeeds(): Promise<void> {
  last = undefined;
  for (const [number, chunk] of await readChunks()) {
    const [key, deeds] = [CHUNK_PREFIX + number, chunk.deeds.filter(isKept)];
    if (!deeds.length) await chrome.storage.local.remove(key);
    else if (deeds.length < chunk.deeds.length) await chrome.storage.local.set({ [key]: { ...chunk, deeds } });
  }
}

export function installDeedStore(): void {
  const sweep = () => writes.run(dropOldDeeds).catch(ignore);
  chrome.runtime.onStartup.addListener(sweep);
  chrome.alarms.onAlarm.addListener(({ name }) => name === SWEEP && sweep());
  chrome.alarms.get(SWEEP).then((alarm) => {
    if (!alarm) chrome.alarms.create(SWEEP, { periodInMinutes: SWEEP_MINUTES });
  });
}
