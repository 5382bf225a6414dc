// Ways to let the page run that a hidden tab does not throttle.

import { askHook, onHook } from "./hook";

/** A turn that takes longer had the page's own work ahead of it. */
const IDLE_TURN_MS = 2;
const IDLE_TURNS = 3;
const MAX_DRAIN_MS = 100;
const MAX_FRAME_MS = 250;

let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

/** Resolves in a new task, after the page's microtasks and the tasks that it has already queued. */
export function nextTask(): Promise<void> {
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => waiting.shift()?.();
  }
  channel.port2.postMessage(0);
  return new Promise((resolve) => waiting.push(resolve));
}

/** Lets the page run until its task queue is idle, as after a framework has rendered in slices. */
export async function drain(): Promise<void> {
  const began = performance.now();
  for (let idle = 0; idle < IDLE_TURNS && performance.now() - began < MAX_DRAIN_MS; ) {
    const before = performance.now();
    await nextTask();
    idle = performance.now() - before < IDLE_TURN_MS ? idle + 1 : 0;
  }
}

/** Resolves true at the start of the next frame that is really drawn, or false if the page is not being drawn. */
export function nextDrawnFrame(): Promise<boolean> {
  if (document.hidden) return Promise.resolve(false);
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve(true));
    setTimeout(resolve, MAX_FRAME_MS, false);
  });
}

/**
 * Resolves true with the next frame, be it Chrome's or the page clock's, or false if none is coming. With ifChanged,
 * the clock makes one only if something has changed since its last.
 */
export async function nextFrame(ifChanged = false): Promise<boolean> {
  if (!document.hidden) return nextDrawnFrame();
  if (!askHook("announceNextFrame", ifChanged)) return false;
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const heard = new AbortController();
  onHook("frame", () => resolve(true), heard.signal);
  // The clock stops if the tab is shown or let go.
  const timer = setTimeout(resolve, MAX_FRAME_MS, false);
  const hasCome = await promise;
  heard.abort();
  clearTimeout(timer);
  return hasCome;
}

/** Resolves once the condition holds, or after the limit. Unlike a timer's, a frame's wait is not throttled. */
export async function pollEachFrame(isMet: () => boolean, limitMs: number): Promise<void> {
  const giveUpAt = performance.now() + limitMs;
  while (!isMet() && performance.now() < giveUpAt) {
    const hadFrame = await nextFrame();
    if (!hadFrame) return;
  }
}
