// Lines leave the frame in batches. The first few of a second go at the end of their task, ahead of any navigation
// that it began; a flood waits in bounded room for a timer, or for the page script's next question.

import { Lines } from "../common/lines";
import type { Batch, Thrown } from "../common/report";
import type { Level, Line } from "../wire.gen";
import { isBackground, isCausedByAction } from "./cause";
import { channel, report } from "./context";
import { Flood } from "./flood";
import { installed } from "./patch";
import { format } from "./preview";

const PROMPT_BATCHES = 20;
const PERIOD_MS = 1000;
const MAX_FETCHED = 1000;
/** How many console calls of a second get their place, and how many are formatted as they are made. */
const PLACED_CALLS = 100;
const FORMATTED_CALLS = { errors: 100, others: 1000 };

interface Pending {
  batch: Batch;
  lines: Lines;
  floods: { errors?: Flood; others?: Flood };
}

interface Undecided {
  event: Event;
  line: Line;
}

// Taken now, before the page or the hook itself replaces them.
const { queueMicrotask, setTimeout } = window;
const clock = Date.now;

const undecided: Undecided[] = [];
let pending: Pending | undefined;
let period = { began: 0, batches: 0, calls: { errors: 0, others: 0 } };

/** Half a tick after its millisecond, so that what shares that with it still falls on the right side. */
let watchedAt = 0;

function now(): number {
  return Math.max(clock(), watchedAt);
}

export function log(level: Level, text: string, stack?: string, isTrace?: boolean): void {
  decideErrors();
  pendingBatch().lines.add({ level, text, stack, isTrace, count: 1, ...times() });
}

/** Whether the page prevents an error is known only after its last listener, which is when DevTools is told. */
export function logUnlessPrevented(event: Event, thrown: Thrown): void {
  decideErrors();
  undecided.push({ event, line: { ...thrown, level: "error", isUncaught: true, count: 1, ...times() } });
  setTimeout(decideErrors);
  queueMicrotask(decideErrors);
}

export function retract(thrown: Thrown): void {
  decideErrors();
  const { batch, lines } = pendingBatch();
  if (!lines.retract(thrown.text, thrown.stack)) batch.handled.push(thrown);
}

/** Past a number of calls in a second, a console call only joins a flood. Errors have their own, as they are kept longest. */
export function joinsFlood(level: Level, args: unknown[]): boolean {
  const kind = level === "error" ? "errors" : "others";
  let flood = pending?.floods[kind];
  if (!flood && ++currentPeriod().calls[kind] > FORMATTED_CALLS[kind]) {
    flood = new Flood(times().causedAt);
    pendingBatch().floods[kind] = flood;
  }
  flood?.add(level, args);
  return !!flood;
}

/** A stack costs ten times as much as the rest of a line. */
export function mayTakeStack(level: Level): boolean {
  return level === "error" || period.calls.others <= PLACED_CALLS;
}

export function noteFetch(url: string, method: string): void {
  const { fetched } = pendingBatch().batch;
  if (fetched.length < MAX_FETCHED) fetched.push([url, isCausedByAction() ? now() : 0, method]);
}

function times(): Pick<Line, "at" | "causedAt"> {
  const at = now();
  return { at, causedAt: isBackground() ? undefined : at };
}

function decideErrors(): void {
  while (undecided[0]?.event.eventPhase === Event.NONE) {
    const { event, line } = undecided.shift() as Undecided;
    if (!event.defaultPrevented) pendingBatch().lines.add(line);
  }
}

function currentPeriod(): typeof period {
  if (now() - period.began > PERIOD_MS) period = { began: now(), batches: 0, calls: { errors: 0, others: 0 } };
  return period;
}

export function installBatches(): void {
  if (document.scripts.length > 0 || document.readyState === "complete") pendingBatch().batch.hookedAt = now();
  window.addEventListener("pagehide", flush, { signal: installed });
  channel.on("ask", (question) => {
    if (question === "watch" && window === top) {
      watchedAt = clock() + 0.5;
      pendingBatch().batch.watchedAt = watchedAt;
    }
    flush();
  });
}

function pendingBatch(): Pending {
  if (pending) return pending;
  const frame = window === top ? undefined : location.href;
  const batch: Batch = { frame, lines: [], dropped: 0, fetched: [], handled: [] };
  const lines = new Lines(0, ({ count }) => {
    batch.dropped += count;
  });
  pending = { batch, lines, floods: {} };
  currentPeriod().batches++;
  const isFlooding = period.calls.errors > FORMATTED_CALLS.errors || period.calls.others > FORMATTED_CALLS.others;
  if (period.batches <= PROMPT_BATCHES && !isFlooding) queueMicrotask(flush);
  else setTimeout(flush, PERIOD_MS / 4);
  return pending;
}

function flush(): void {
  decideErrors();
  if (!pending || installed.aborted) return;
  const { batch, lines, floods } = pending;
  pending = undefined;
  for (const flood of Object.values(floods)) {
    batch.dropped += flood.dropped;
    for (const { level, args, count } of flood.all()) {
      lines.add({ level, text: format(args), count, at: now(), causedAt: flood.causedAt });
    }
  }
  report({ batch: { ...batch, lines: lines.all() } });
}
