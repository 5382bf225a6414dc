// setTimeout and setInterval. Each timer is registered with Chrome and with the clock, and the page gets Chrome's id.
// So a timer survives the clock's stopping and the hook's dismissal, and so does the means to clear it.
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps

import { wrap } from "../patch";
import { continueWith, isInJob, jobs, now } from "./loop";
import { type Job, PRIORITY } from "./scheduler";

/** A timer that is set this deep inside others waits at least CLAMPED_MS. */
const MAX_NESTING = 5;
const CLAMPED_MS = 4;
const LONGEST_DELAY = 2 ** 31 - 1;

// Taken now, before the page or the hook itself replaces them.
const { clearTimeout } = window;
const { eval: evaluate } = window;

type Native = (...args: unknown[]) => unknown;

const timers = new Map<number, Job>();
let nesting = 0;

export function installTimers(): void {
  for (const [name, start] of [
    ["setTimeout", startTimeout],
    ["setInterval", startInterval],
  ] as const) {
    wrap(window, name, (native, args, self) => {
      const [handler, delay, ...rest] = args;
      const callback = (self ?? window) === window && callbackOf(native, handler, rest);
      return callback ? start(native, callback, delayOf(delay)) : native(...args);
    });
  }
  for (const name of ["clearTimeout", "clearInterval"] as const) {
    wrap(window, name, (native, [id]) => {
      const job = timers.get(id | 0);
      if (job) jobs.remove(job);
      timers.delete(id | 0);
      return native(id);
    });
  }
  wrap(AbortSignal, "timeout", (native, args) => {
    const signal = native(...args) as AbortSignal;
    if (!document.hidden) return signal;
    const early = new AbortController();
    const run = () => early.abort(new DOMException("signal timed out", "TimeoutError"));
    const job: Job = { due: now() + Number(args[0]), priority: PRIORITY["user-visible"], run };
    jobs.add(job);
    signal.addEventListener("abort", () => jobs.remove(job));
    return AbortSignal.any([signal, early.signal]);
  });
}

/** Converts a delay as Chrome does: to a 32-bit integer, and then to no less than zero. */
export function delayOf(delay: unknown): number {
  return Math.max(0, (delay as number) | 0);
}

/** Returns nothing for a handler that is left to Chrome, such as text that the page's policy refuses. */
function callbackOf(native: Native, handler: unknown, args: unknown[]): (() => void) | undefined {
  if (typeof handler === "function") return () => Reflect.apply(handler, window, args);
  if (typeof handler !== "string") return undefined;
  const trial = native(handler, LONGEST_DELAY) as number;
  clearTimeout(trial);
  return trial ? () => evaluate(handler) : undefined;
}

function startTimeout(native: Native, callback: () => void, ms: number): number {
  const level = nesting + 1;
  const job: Job = {
    due: now() + clamped(ms, nesting),
    priority: PRIORITY["user-visible"],
    run() {
      timers.delete(id);
      clearTimeout(id);
      runNested(callback, level);
    },
  };
  const id = native(() => jobs.nativeFired(job), ms) as number;
  timers.set(id, job);
  jobs.add(job);
  return id;
}

function startInterval(native: Native, callback: () => void, ms: number): number {
  let level = nesting;
  let clockTickedLast = false;
  const period = () => Math.max(1, clamped(ms, level));
  const job: Job = {
    due: now() + period(),
    priority: PRIORITY["user-visible"],
    run() {
      clockTickedLast = isInJob();
      level++;
      // Ticks that were missed are dropped, and the rest keep their phase.
      const missed = Math.max(0, Math.floor((now() - job.due) / period()));
      job.due += (missed + 1) * period();
      jobs.add(job);
      runNested(callback, level);
    },
  };
  const nativeTick = () => {
    // A throttled tick may come long after the clock has run it.
    const wasRun = clockTickedLast && now() < job.due - 1;
    if (jobs.isRunning || wasRun) return;
    jobs.nativeFired(job);
  };
  const id = native(nativeTick, ms) as number;
  timers.set(id, job);
  jobs.add(job);
  return id;
}

function clamped(ms: number, level: number): number {
  return level > MAX_NESTING ? Math.max(ms, CLAMPED_MS) : ms;
}

/** The nesting level lasts through the callback's microtasks. */
function runNested(callback: () => void, level: number): void {
  if (isInJob()) {
    nesting = level;
    continueWith([endNesting]);
  }
  callback();
}

function endNesting(): void {
  nesting = 0;
}
