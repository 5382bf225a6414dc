// A hidden document's timeline stands still, and its animations with it. Each frame moves them on by the time that has
// passed, and sends the events of the phases that they went through.
// https://drafts.csswg.org/css-animations-2/#event-dispatch and https://drafts.csswg.org/css-transitions-2/#event-dispatch

import { enterChain } from "../cause";
import { beginChain } from "../chain";
import { isHookedLate } from "../context";
import { installed, wrap } from "../patch";
import { knownRoots } from "../roots";
import { sendEarly } from "./early";
import type { Steps } from "./loop";

type Phase = "idle" | "before" | "active" | "after";

interface Seen {
  phase: Phase;
  iteration: number;
  playState: AnimationPlayState;
}

const UNSEEN: Seen = { phase: "idle", iteration: 0, playState: "idle" };
const ENDED: Seen = { phase: "after", iteration: 0, playState: "finished" };

/** Each animation as the page last heard of it. */
const seen = new Map<Animation, Seen>();
/** Those that were running when the action began. What the page does as they go on is its own work. */
let older = new WeakSet<Animation>();
let lastFrame = { time: 0, timeline: 0 };

/** invalidate asks for a frame. */
export function installAnimations(invalidate: () => void): void {
  // A script's animation changes nothing in the DOM, and may be over before the next frame lists it.
  const started = (animation: Animation) => {
    if (!document.hidden) return;
    if (!seen.has(animation)) seen.set(animation, { ...UNSEEN, playState: "paused" });
    invalidate();
  };
  wrap(Element.prototype, "animate", (native, args) => {
    const animation = native(...args) as Animation;
    started(animation);
    return animation;
  });
  for (const name of ["play", "reverse"] as const) {
    wrap(Animation.prototype, name, (native, args, animation) => {
      native(...args);
      started(animation);
    });
  }
  window.addEventListener("visibilitychange", markDelivered, { capture: true, signal: installed });
  if (isHookedLate && document.hidden) markDrawn();
}

export function noteOlderAnimations(): void {
  if (document.hidden) older = new WeakSet(listAnimations().filter(({ playState }) => playState === "running"));
}

export function isAnimating(): boolean {
  return seen.values().some(({ playState }) => playState === "running");
}

/** The timeline of a tab that has been drawn before may move by itself, and a script may finish an animation. */
export function hasAnimationNews(): boolean {
  return seen.entries().some(([animation, { playState }]) => animation.playState !== playState);
}

export function* animationEvents(time: number): Steps {
  const timeline = Number(document.timeline.currentTime);
  const lag = time - lastFrame.time - (timeline - lastFrame.timeline);
  lastFrame = { time, timeline };

  // The end of a transition of display takes its element away, and cancels the others that end with it. Nearly every
  // reading of an animation brings that about, so all are read before any is moved.
  const all = [...new Set([...seen.keys(), ...listAnimations()])];
  const moves = all
    .filter((animation) => animation.playState === "running" && animation.timeline instanceof DocumentTimeline)
    .map((animation) =>
      moveOf(animation, seen.get(animation)?.playState === "running" ? lag : startingLag(animation, time, timeline)),
    )
    .filter((move) => !!move);
  const ended = new Set<Animation>();
  for (const { animation, to, isEnd } of moves) {
    animation.currentTime = to;
    if (isEnd && animation instanceof CSSTransition) ended.add(animation);
  }
  for (const animation of ended) animation.finish();

  const events: [EventTarget, Event, Animation][] = [];
  for (const animation of all) {
    const before = seen.get(animation) ?? UNSEEN;
    const now = ended.has(animation) ? ENDED : look(animation);
    for (const [target, event] of eventsBetween(before, now, animation)) events.push([target, event, animation]);
    // One that fills after its end is listed for as long as it does.
    const isOver = now.playState === "finished" && animation.effect?.getComputedTiming().progress === null;
    if (isOver || now.playState === "idle" || animation.replaceState === "removed") seen.delete(animation);
    else seen.set(animation, now);
  }
  yield () => {}; // The promises of finished animations come before the events.
  for (const [target, event, animation] of events) {
    yield () => {
      if (older.has(animation) && !event.type.endsWith("cancel")) enterChain(beginChain(0));
      sendEarly(target, event);
    };
  }
}

function listAnimations(): Animation[] {
  return knownRoots().flatMap((root) => root.getAnimations());
}

/** While the tab is visible, Chrome tells the page everything itself. */
function markDelivered(): void {
  seen.clear();
  lastFrame = { time: performance.now(), timeline: Number(document.timeline.currentTime) };
  if (document.hidden) for (const animation of listAnimations()) seen.set(animation, look(animation));
}

/** An animation that moved before the hook came was drawn by Chrome, which sent its events. */
function markDrawn(): void {
  markDelivered();
  for (const animation of seen.keys()) if (!animation.currentTime) seen.delete(animation);
}

/** Libraries set startTime from performance.now(), which lies in the future of a timeline that stands still. */
function startingLag({ startTime, playbackRate }: Animation, time: number, timeline: number): number {
  return playbackRate > 0 && Number(startTime) > timeline ? time - timeline : 0;
}

function moveOf(animation: Animation, ms: number): { animation: Animation; to: number; isEnd: boolean } | undefined {
  if (ms < 0.1) return undefined;
  const time = Number(animation.currentTime) + ms * animation.playbackRate;
  const end = Number(animation.effect?.getComputedTiming().endTime ?? 0);
  const to = animation.playbackRate > 0 ? Math.min(time, end) : Math.max(time, 0);
  return { animation, to, isEnd: animation.playbackRate > 0 && to === end };
}

function look({ effect, playState }: Animation): Seen {
  const { localTime, delay = 0, activeDuration, currentIteration } = effect?.getComputedTiming() ?? {};
  const iteration = currentIteration ?? 0;
  if (typeof localTime !== "number") return { phase: "idle", iteration, playState };
  if (localTime < delay) return { phase: "before", iteration, playState };
  const hasEnded = playState === "finished" || localTime >= delay + Number(activeDuration);
  return { phase: hasEnded ? "after" : "active", iteration, playState };
}

function* eventsBetween(before: Seen, now: Seen, animation: Animation): Iterable<[EventTarget, Event]> {
  const { target, pseudoElement } = (animation.effect ?? {}) as Partial<KeyframeEffect>;
  for (const moment of target ? momentsBetween(before, now) : []) {
    const init = { bubbles: true, pseudoElement: pseudoElement ?? "", elapsedTime: elapsedAt(moment, animation) };
    if (animation instanceof CSSTransition && moment !== "iteration") {
      const propertyName = animation.transitionProperty;
      yield [target as Element, new TransitionEvent(`transition${moment}`, { ...init, propertyName })];
    } else if (animation instanceof CSSAnimation && moment !== "run") {
      const { animationName } = animation;
      yield [target as Element, new AnimationEvent(`animation${moment}`, { ...init, animationName })];
    }
  }
  if (now.playState === before.playState) return;
  const times = { currentTime: animation.currentTime, timelineTime: lastFrame.time };
  if (now.playState === "finished") yield [animation, new AnimationPlaybackEvent("finish", times)];
  if (now.playState === "idle") yield [animation, new AnimationPlaybackEvent("cancel", times)];
}

type Moment = "run" | "start" | "iteration" | "end" | "cancel";

function momentsBetween(before: Seen, now: Seen): Moment[] {
  if (before.phase === now.phase)
    return now.phase === "active" && before.iteration !== now.iteration ? ["iteration"] : [];
  if (now.phase === "idle") return before.phase === "after" ? [] : ["cancel"];
  const moments: Moment[] = before.phase === "idle" ? ["run"] : [];
  if (before.phase === "idle" && now.phase === "before") return moments;
  if (before.phase !== "active") moments.push("start");
  if (now.phase !== "active") moments.push("end");
  return moments;
}

/** In seconds. */
function elapsedAt(moment: Moment, { effect }: Animation): number {
  const { delay = 0, activeDuration, duration, currentIteration } = effect?.getComputedTiming() ?? {};
  if (moment === "end") return Number(activeDuration) / 1000;
  if (moment === "iteration") return (Number(duration) * (currentIteration ?? 0)) / 1000;
  return Math.max(0, -delay) / 1000;
}
