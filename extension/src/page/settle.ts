// The page's half of settling: it waits for what an action set off in this frame, and answers the moment that is done.

import type { FrameSettling, FrameWork } from "../common/port";
import { isWaiting } from "../common/waiting";
import type { PageState } from "../wire.gen";
import { announcements } from "./announcements";
import { knownRoots } from "./dom";
import { announceFocus } from "./focusEvents";
import { askHook, isHookedLate, onHook } from "./hook";
import type { PageRequest } from "./request";
import { drain, nextFrame } from "./tasks";
import { awaitTerminal } from "./terminal";
import { watch } from "./watch";

/** A page with less text than this, and no control or picture, has yet to show itself. */
const BLANK_TEXT = 30;
const MAX_FRAMES_AT_ONCE = 4;
/** By then the browser mostly knows of a navigation, or there is none. For the top frame the worker waits longer. */
const LEAVING_MS = 300;
const CONTENT = "a[href], button, input, textarea, select, img, iframe, canvas, video, [contenteditable]";

export async function settle({ isDwelling, atOnce }: FrameSettling, { signal }: PageRequest): Promise<FrameWork> {
  await awaitTerminal();
  while (true) {
    await drain();
    announceFocus();
    await passFrames();
    signal.throwIfAborted();
    const work = currentWork(isDwelling);
    if (atOnce || work.waiting.navigation || !isWaiting(work.waiting)) return work;
    await (work.waiting.animations ? nextFrame() : nextProgress(signal));
  }
}

export function pageState(): PageState {
  const blank = isBlank();
  return {
    readyState: document.readyState,
    blank,
    textless: blank && !document.body?.innerText.trim(),
    starved: document.hidden && isHookedLate,
  };
}

/**
 * Observers, scroll events and animations begin with a frame, and what they do may need another. The page clock makes
 * that at once, unless the page is animating and so sets the pace itself.
 */
async function passFrames(): Promise<void> {
  for (let frames = 0; frames < MAX_FRAMES_AT_ONCE; frames++) {
    const hadFrame = await nextFrame(true);
    if (!hadFrame) return;
    await drain();
    if (!document.hidden || askHook("isFrameWanted", undefined)) return;
  }
}

function currentWork(isDwelling: boolean | undefined): FrameWork {
  const isNew = !watch;
  const work = askHook("work", { isDwelling, isShowing: isNew && !isBlank() });
  const { timers, frames, requests, transactions, leftMsAgo, later, goesOn, unanswered } = work ?? {};
  const navigation = (leftMsAgo ?? LEAVING_MS) < LEAVING_MS || window.closed;
  const load = isNew && document.readyState !== "complete";
  const animations = isDwelling ? 0 : watch?.countAnimations();
  return {
    waiting: { navigation, load, requests, timers, frames, animations, transactions },
    reacted: isNew || !!watch?.reacted || !!work?.reacted,
    clicked: isNew || watch?.clicked,
    later,
    goesOn,
    unanswered,
    leftAt: window === top && leftMsAgo !== undefined ? Date.now() - leftMsAgo : undefined,
    arrived: watch?.arrived,
    blobs: watch?.loadingBlobs(),
    ...announcements(),
    hookedLate: isHookedLate,
    hidden: document.hidden,
  };
}

/** Resolves when something that the frame was waiting for has ended. */
async function nextProgress(cancelled: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const heard = new AbortController();
  const { signal } = heard;
  onHook("progress", () => resolve(undefined), signal);
  document.addEventListener("readystatechange", resolve, { signal });
  cancelled.addEventListener("abort", resolve, { signal });
  await promise;
  heard.abort();
}

function isBlank(): boolean {
  if (document.querySelector(CONTENT)) return false;
  return (document.body?.innerText.trim().length ?? 0) < BLANK_TEXT && knownRoots().length === 1;
}
