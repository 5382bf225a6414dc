// Chrome keeps the events of a hidden tab's frames, and sends them when the tab is next drawn. The page must not hear
// again those that the clock has sent early, even if the hook has been dismissed by then.

import { installed, wrapSetter } from "../patch";
import { forwardToLegacyListeners } from "./legacy";

const TYPES = [
  ...["scroll", "scrollend", "resize", "close"],
  ...["transitionrun", "transitionstart", "transitionend", "transitioncancel"],
  ...["animationstart", "animationiteration", "animationend", "animationcancel"],
];

// Taken now, before the page or the hook itself replaces them.
const { requestAnimationFrame } = window;
const { addEventListener, dispatchEvent } = EventTarget.prototype;

const listening = new AbortController();
/** For each target, the events that were sent early, each with where the target was scrolled to then. */
let sent: WeakMap<EventTarget, Map<string, string>> | undefined;

/** Our listeners on the window must be older than the page's. */
export function installEarlyEvents(): void {
  for (const type of TYPES) dropRepeats(window, type);
  for (const type of ["finish", "cancel"] as const) {
    wrapSetter(Animation.prototype, `on${type}`, (native, args, animation) => {
      dropRepeats(animation, type);
      return native(...args);
    });
  }
  installed.addEventListener("abort", () => sent || listening.abort());
}

/** A target outside the tree calls its listeners by age, even those that capture. There, call this before the page listens. */
export function dropRepeats(target: EventTarget, type: string): void {
  addEventListener.call(target, type, stopIfSent, { capture: true, passive: true, signal: listening.signal });
}

export function sendEarly(target: EventTarget, event: Event): void {
  if (!sent) {
    sent = new WeakMap();
    requestAnimationFrame(forget); // It comes after the events of the first real frame.
  }
  const events = sent.get(target) ?? new Map<string, string>();
  sent.set(target, events.set(keyOf(event), positionOf(target, event)));
  // These events do not leave a shadow root, and an animation is in no tree.
  const root = target instanceof Node ? target.getRootNode() : target;
  if (root !== document) dropRepeats(root, event.type);
  const dispatched = new AbortController();
  forwardToLegacyListeners(target, event, dispatched.signal);
  dispatchEvent.call(target, event);
  dispatched.abort();
}

function stopIfSent(event: Event): void {
  const { target, isTrusted } = event;
  const position = isTrusted && target ? sent?.get(target)?.get(keyOf(event)) : undefined;
  if (target && position !== undefined && position === positionOf(target, event)) event.stopImmediatePropagation();
}

function forget(): void {
  sent = undefined;
  if (installed.aborted) listening.abort();
}

function keyOf(event: Event): string {
  const { propertyName, animationName, pseudoElement } = event as Partial<TransitionEvent & AnimationEvent>;
  return [event.type, propertyName, animationName, pseudoElement].join();
}

/** A target that has scrolled or been resized again since has news to tell. */
function positionOf(target: EventTarget, { type }: Event): string {
  if (target instanceof MediaQueryList) return String(target.matches);
  if (type === "resize") return `${innerWidth},${innerHeight}`;
  return type.startsWith("scroll") ? scrollPositionOf(target) : "";
}

/** Any target but an element stands for the page, whose own variables may hide scrollX and scrollY. */
export function scrollPositionOf(target: EventTarget): string {
  const scroller = target instanceof Element ? target : (document.scrollingElement ?? document.documentElement);
  return `${scroller?.scrollLeft},${scroller?.scrollTop}`;
}
