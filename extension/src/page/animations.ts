// The page's brief animations: those that an action is worth waiting for, and those that would blur a measurement.

import { knownRoots } from "./dom";
import { askHookAbout, tabState } from "./hook";
import { nextFrame } from "./tasks";

/** An animation that is longer is content, such as a countdown, and runs its course. */
const BRIEF_MS = 2000;
/** Settling waits for none that is longer. */
const SETTLING_MS = 1000;
/** A button's change of colour moves nothing, and shows nothing that was hidden. */
const COLOURING = /color$|shadow$|^(background|outline|fill|stroke|text-decoration)/;

export function runningAnimations(longestMs = BRIEF_MS): Animation[] {
  return knownRoots()
    .flatMap((root) => root.getAnimations())
    .filter((animation) => isRunning(animation) && endOf(animation) <= longestMs);
}

export function isRunning({ playState, playbackRate }: Animation): boolean {
  return playState === "running" && playbackRate !== 0;
}

export function targetOf({ effect }: Animation): Element | undefined {
  return (effect as KeyframeEffect | null)?.target ?? undefined;
}

/** Whether the page may look different, or do something, when the animation ends. */
export function isWorthWaitingFor(animation: Animation): boolean {
  if (endOf(animation) > SETTLING_MS) return false;
  const target = targetOf(animation);
  const onlyColours = animation instanceof CSSTransition && COLOURING.test(animation.transitionProperty);
  return !!target && (!onlyColours || !!askHookAbout(target, "listensToTransitions"));
}

/** Brings brief animations to their end. Where somebody may be watching them, it waits instead. */
export async function finishAnimations(): Promise<void> {
  const brief = runningAnimations();
  if (!tabState?.watched) {
    for (const animation of brief) animation.finish();
    return;
  }
  const giveUp = performance.now() + BRIEF_MS;
  while (brief.some(isRunning) && performance.now() < giveUp) {
    const hadFrame = await nextFrame();
    if (!hadFrame) return;
  }
}

/** Infinite for an animation that does not end with time, such as one that follows scrolling. */
function endOf({ effect }: Animation): number {
  const { endTime } = effect?.getComputedTiming() ?? {};
  return typeof endTime === "number" ? endTime : Number.POSITIVE_INFINITY;
}
