// Lines leave the frame in batches. The first few of a second go at the end of their task, ahead of any navigation
// that it began; a flood waits in bounded room for a timer, or for the page script's next question.

import { Lines } from "../common/lines";
import type { Batch } from "../common/report";
import type { Level } from "../wire.gen";
import { isBackground, isCausedByAction } from "./cause";
import { channel, report } from "./context";
import { installed } from "./patch";

const PROMPT_BATCHES = 20;
const PERIOD_MS = 1000;
const MAX_FETCHED = 1000;

// Taken now, before the page or the hook itself replaces them.
const { queueMicrotask, setTimeout } = window;
const clock = Date.now;

let pending: { batch: Batch; lines: Lines } | undefined;
let period = { began: 0, batches: 0 };

/** Half a tick after its millisecond, so that what shares that with it still falls on the right side. */
let watchedAt = 0;

function now(): number {
  return Math.max(clock(), watchedAt);
}

export function log(level: Level, text: string, stack?: string, isUncaught?: boolean): void {
  const at = now();
  pendingBatch().lines.add({ level, text, stack, isUncaught, count: 1, at, causedAt: isBackground() ? undefined : at });
}

export function noteFetch(url: string): void {
  const { fetched } = pendingBatch().batch;
  if (fetched.length < MAX_FETCHED) fetched.push([url, isCausedByAction() ? now() : 0]);
}

export function installBatches(): void {
  if (document.scripts.length > 0 || document.readyState === "complete") pendingBatch().batch.hookedAt = now();
  window.addEventListener("pagehide", flush, { signal: installed });
  channel.on("ask", ({ op }) => {
    if (op === "watch" && window === top) {
      watchedAt = clock() + 0.5;
      pendingBatch().batch.watchedAt = watchedAt;
    }
    flush();
  });
}

function pendingBatch(): { batch: Batch; lines: Lines } {
  if (pending) return pending;
  const batch: Batch = { frame: window === top ? undefined : location.href, lines: [], dropped: 0, fetched: [] };
  const lines = new Lines(0, ({ count }) => {
    batch.dropped += count;
  });
  pending = { batch, lines };
  if (now() - period.began > PERIOD_MS) period = { began: now(), batches: 0 };
  period.batches++;
  if (period.batches <= PROMPT_BATCHES) queueMicrotask(flush);
  else setTimeout(flush, PERIOD_MS / 4);
  return pending;
}

function flush(): void {
  if (!pending || installed.aborted) return;
  const { batch, lines } = pending;
  pending = undefined;
  report({ batch: { ...batch, lines: lines.all() } });
}
