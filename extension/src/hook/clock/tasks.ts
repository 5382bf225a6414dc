// scheduler.postTask and requestIdleCallback. Like timers, they are registered with both clocks.

import { wrap } from "../patch";
import { continueWith, isInJob, jobs, now } from "./loop";
import { type Job, PRIORITY } from "./scheduler";
import { delayOf } from "./timers";

/** The length of an idle period. A callback that is asked for during one waits for the next. */
const IDLE_PERIOD_MS = 16;

// Taken now, before the page or the hook itself replaces it.
const { cancelIdleCallback } = window;

interface TaskOptions {
  priority?: "user-blocking" | "user-visible" | "background";
  signal?: AbortSignal & Pick<TaskOptions, "priority">;
  delay?: number;
}

type NativePost = (callback: () => unknown, options: TaskOptions) => Promise<unknown>;

const idleJobs = new Map<number, Job[]>();
/** When the idle period of the running callback ends. */
let idleUntil = 0;

export function installTasks(): void {
  wrap(Object.getPrototypeOf(window.scheduler ?? {}), "postTask", (native, args) => {
    const [callback, options] = args;
    if (typeof callback !== "function") return native(...args);
    return postTask(native as NativePost, callback, options ?? {});
  });
  wrap(window, "requestIdleCallback", (native, args) => {
    const [callback, options] = args;
    if (typeof callback !== "function") return native(...args);
    return requestIdle((run) => native(run, options) as number, callback, delayOf(options?.timeout));
  });
  wrap(window, "cancelIdleCallback", (native, args) => {
    forgetIdle(args[0] | 0);
    return native(...args);
  });
}

function postTask(native: NativePost, callback: () => unknown, options: TaskOptions): Promise<unknown> {
  const { priority, signal, delay } = options;
  const { promise, resolve, reject } = Promise.withResolvers();
  const currentPriority = () => PRIORITY[priority ?? signal?.priority ?? "user-visible"];
  let hasRun = false;
  const job: Job = {
    due: now() + delayOf(delay),
    priority: currentPriority(),
    run() {
      hasRun = true;
      signal?.removeEventListener("prioritychange", reorder);
      if (signal?.aborted) return;
      try {
        // scheduler.yield inherits a signal and a priority only in Chrome's own task. One without a delay is not throttled.
        resolve(isInJob() ? native(callback, { priority, signal }) : callback());
      } catch (error) {
        reject(error);
      }
    },
  };
  const reorder = () => {
    const wasWaiting = jobs.remove(job);
    if (!wasWaiting) return;
    job.priority = currentPriority();
    jobs.add(job);
  };
  // Chrome rejects its own promise for bad options and for an abort, unless its task has already run.
  const refuse = (reason: unknown) => {
    if (hasRun) return;
    jobs.remove(job);
    reject(reason);
  };
  const nativeFired = () => {
    if (hasRun) return;
    signal?.addEventListener("abort", () => refuse(signal.reason), { once: true });
    jobs.nativeFired(job);
  };
  native(nativeFired, options).catch(refuse);
  if (signal instanceof AbortSignal) signal.addEventListener("prioritychange", reorder);
  jobs.add(job);
  return promise;
}

function requestIdle(register: (run: IdleRequestCallback) => number, callback: IdleRequestCallback, timeout: number) {
  const run = (didTimeout: boolean) => {
    forgetIdle(id);
    cancelIdleCallback(id);
    const until = didTimeout ? 0 : now() + IDLE_PERIOD_MS;
    idleUntil = until;
    if (isInJob()) continueWith([endIdlePeriod]);
    callback(deadline(until, didTimeout));
  };
  const id = register((nativeDeadline) => {
    forgetIdle(id);
    callback(nativeDeadline);
  });
  const own: Job[] = [{ due: Math.max(now(), idleUntil), priority: PRIORITY.idle, run: () => run(false) }];
  if (timeout) own.push({ due: now() + timeout, priority: PRIORITY["user-visible"], run: () => run(true) });
  idleJobs.set(id, own);
  for (const job of own) jobs.add(job);
  return id;
}

function endIdlePeriod(): void {
  idleUntil = 0;
}

function forgetIdle(id: number): void {
  for (const job of idleJobs.get(id) ?? []) jobs.remove(job);
  idleJobs.delete(id);
}

function deadline(until: number, didTimeout: boolean): IdleDeadline {
  const timeRemaining = () => Math.max(0, until - now());
  return Object.setPrototypeOf({ didTimeout, timeRemaining }, IdleDeadline.prototype);
}
