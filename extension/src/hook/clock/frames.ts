// The frames of a hidden tab. Nothing is drawn, but the page gets all that comes with drawing, in Chrome's order.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering

import { channel } from "../context";
import { installed, wrap } from "../patch";
import { knownRoots } from "../roots";
import { animationEvents, hasAnimationNews, isAnimating } from "./animations";
import { autofocus, focusFixup } from "./focus";
import { requestLazyImages } from "./images";
import { intersectionCallbacks, intersectionObservers } from "./intersection";
import { continueWith, jobs, now, type Steps } from "./loop";
import { hasMediaQueries, mediaQueryEvents } from "./media";
import { resizeCallbacks, resizeObservers } from "./resize";
import { type Job, PRIORITY } from "./scheduler";
import { awaitsResize, viewEvents } from "./view";

const FRAME_MS = 1000 / 60;
/** Layout also changes in ways that nothing reports, such as an edited style sheet. A slow frame tells observers. */
const RESTING_FRAME_MS = 200;
/** These change the layout, or the state that a style depends on, without a mutation. */
const RESTYLING_EVENTS = ["load", "focus", "blur", "input", "change", "click", "keydown", "toggle"];

// Taken now, before the page or the hook itself replaces them.
const { cancelAnimationFrame, MutationObserver } = window;

const callbacks = new Map<number, FrameRequestCallback>();
const nextFrame: Job = { due: 0, priority: PRIORITY["user-visible"], run: () => continueWith(frame()) };
let isScheduled = false;
/** Something has changed since the last frame. */
let isStale = true;
let isAnnounced = false;
let lastFrameAt = 0;
let lastCallbacksAt = 0;

/** It hears one change between two frames, so a busy page pays little for it and a resting clock nothing. */
const changes = new MutationObserver(() => {
  changes.disconnect();
  invalidate();
});

export function installFrames(): void {
  wrap(window, "requestAnimationFrame", (native, args, self) => {
    const [callback] = args;
    if (typeof callback !== "function" || (self ?? window) !== window) return native(...args);
    const id = native((time: number) => {
      callbacks.delete(id);
      callback(time);
    }) as number;
    callbacks.set(id, callback);
    schedule(lastCallbacksAt + FRAME_MS);
    return id;
  });
  wrap(window, "cancelAnimationFrame", (native, args) => {
    callbacks.delete(args[0] | 0);
    return native(...args);
  });
  for (const type of RESTYLING_EVENTS)
    document.addEventListener(type, invalidate, { capture: true, signal: installed });
  installed.addEventListener("abort", () => changes.disconnect());
}

/** Asks for a frame because of a change that observers or listeners may have to hear of. */
export function invalidate(): void {
  isStale = true;
  schedule(lastFrameAt + FRAME_MS);
}

/**
 * Has the page script told when the next frame has ended. Answers false if none is coming: the clock is not running,
 * or ifStale is set and nothing has changed.
 */
export function announceNextFrame(ifStale: boolean): boolean {
  isStale ||= changes.takeRecords().length > 0 || hasAnimationNews();
  if (!jobs.isRunning || (ifStale && !isStale)) return false;
  isAnnounced = true;
  // The page's own callbacks and animations keep their pace. Without them, there is nothing to wait for.
  schedule(isFrameWanted() ? lastFrameAt + FRAME_MS : 0);
  return true;
}

/** Whether the page may move something in the next frame. */
export function isFrameWanted(): boolean {
  return callbacks.size > 0 || isAnimating();
}

function schedule(time: number): void {
  const due = Math.max(time, now());
  if (isScheduled && nextFrame.due <= due) return;
  jobs.remove(nextFrame);
  nextFrame.due = due;
  isScheduled = true;
  jobs.add(nextFrame);
}

function* frame(): Steps {
  const time = now();
  isScheduled = false;
  lastFrameAt = time;
  if (isRenderBlocked()) {
    schedule(time + FRAME_MS);
  } else {
    yield* render(time);
  }
  if (isAnnounced) channel.send("frame", null);
  isAnnounced = false;
}

function* render(time: number): Steps {
  if (callbacks.size) lastCallbacksAt = time;
  // What the frame's own callbacks change is seen by the next one.
  isStale = false;
  for (const root of knownRoots()) {
    changes.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  yield* autofocus();
  yield* viewEvents();
  yield* mediaQueryEvents();
  yield* animationEvents(time);
  const ids = [...callbacks.keys()];
  for (const id of ids) {
    const callback = callbacks.get(id);
    if (!callback || !jobs.isRunning) continue;
    lastCallbacksAt = time;
    callbacks.delete(id);
    cancelAnimationFrame(id);
    yield () => callback(time);
  }
  // This computes the styles that the callbacks have set, from which a later change starts its transition.
  if (ids.length) document.getAnimations();
  yield* resizeCallbacks();
  yield* focusFixup();
  yield* intersectionCallbacks();
  requestLazyImages();
  // A frame of another site learns its new size only when this document is laid out.
  if (window.length) document.documentElement?.getBoundingClientRect();

  // A request that came before this frame's callbacks ran has had its turn.
  jobs.remove(nextFrame);
  isScheduled = false;
  if (isStale || isFrameWanted()) schedule(time + FRAME_MS);
  else if (resizeObservers.isInUse || intersectionObservers.isInUse || awaitsResize() || hasMediaQueries())
    schedule(time + RESTING_FRAME_MS);
}

/** Chrome draws nothing before the body has begun and the style sheets in the head have arrived. */
function isRenderBlocked(): boolean {
  if (document.readyState === "complete" || !document.head) return false;
  const links = [...document.head.querySelectorAll<HTMLLinkElement>('link[rel="stylesheet" i][href]:not([disabled])')];
  const isBlocking = ({ sheet, media }: HTMLLinkElement) => !sheet && (!media || matchMedia(media).matches);
  return !document.body || links.some(isBlocking);
}
