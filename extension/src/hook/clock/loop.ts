// Runs the scheduler's jobs as tasks of the page, on a timer that Chrome does not throttle in a hidden tab: the
// timeout of Atomics.waitAsync. A shared WebAssembly memory gives it a cell without cross-origin isolation or a worker,
// so no Content Security Policy forbids it.

import { JobScheduler } from "./scheduler";

/** How many steps one task can hold. Any more go on in the next. */
const STEPS_PER_TASK = 100;

// Taken now, before the page or the hook itself replaces them.
const { addEventListener } = EventTarget.prototype;
const { postMessage } = MessagePort.prototype;
const NativeMessageChannel = MessageChannel;

export const now = performance.now.bind(performance);
export const jobs = new JobScheduler(now, wakeAt);

export type Steps = Iterable<() => void>;

let cell: Int32Array | undefined;
let channel: MessageChannel | undefined;
let alarmAt = Number.POSITIVE_INFINITY;
let isPosted = false;
let isInTask = false;
let steps: Iterator<() => void> | undefined;

/** Has the running job go on with these steps, each after the microtasks of the one before and before any other job. */
export function continueWith(more: Steps): void {
  steps = more[Symbol.iterator]();
}

/** Whether the code now running was called by this loop, not by one of Chrome's own timers. */
export function isInJob(): boolean {
  return isInTask;
}

/** Runs the jobs that only the clock could still run, for a hook that is about to lose sight of their cancelling. */
export function runOwedJobs(): void {
  for (let job = jobs.take(); job; job = jobs.take()) {
    try {
      job.run();
    } catch (error) {
      reportError(error);
    }
  }
}

function wakeAt(time: number): void {
  // A task arms the scheduler again when it ends, and an alarm that is too early does the same.
  if (isPosted || isInTask || time >= alarmAt) return;
  const wait = time - now();
  if (wait <= 0) {
    post();
    return;
  }
  cell ??= new Int32Array(new WebAssembly.Memory({ shared: true, initial: 1, maximum: 1 }).buffer);
  alarmAt = time;
  // The alarm comes in a microtask, and several may share one task. So it only posts a task.
  Promise.resolve(Atomics.waitAsync(cell, 0, 0, wait).value).then(() => {
    if (alarmAt !== time) return;
    alarmAt = Number.POSITIVE_INFINITY;
    jobs.arm();
  });
}

/**
 * Chrome runs the microtasks after each listener of an event, and reports what a listener throws as uncaught. So a row
 * of listeners can call a frame's callbacks in one task just as Chrome would.
 */
function post(): void {
  if (!channel) {
    channel = new NativeMessageChannel();
    const listeners = [beginTask, ...Array.from({ length: STEPS_PER_TASK }, () => runStep.bind(null)), endTask];
    for (const listener of listeners) addEventListener.call(channel.port1, "message", listener);
    channel.port1.start();
  }
  isPosted = true;
  postMessage.call(channel.port2, 0);
}

function beginTask(): void {
  isPosted = false;
  isInTask = true;
  if (!steps) jobs.take()?.run();
}

function runStep(event: Event): void {
  const step = steps?.next();
  if (step && !step.done) {
    step.value();
    return;
  }
  steps = undefined;
  event.stopImmediatePropagation();
  endTask();
}

function endTask(): void {
  isInTask = false;
  if (steps) post();
  else jobs.arm();
}
