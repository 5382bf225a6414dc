// What a screenshot changes in a page, so that all of it can be put back. Styles are overridden by animations, which
// leave the DOM alone: no observer hears of them, no transition starts and no content security policy forbids them.

import { own } from "../common/members";

/** A server that has been silent for this long is gone, and will not ask for the page to be put back. */
const ABANDONED_MS = 15_000;

const OVERRIDES = {
  // Unlike visibility, opacity does not take the focus out of what it hides.
  hidden: { opacity: 0 },
  notSticky: { top: "auto", right: "auto", bottom: "auto", left: "auto" },
  noScrollSnap: { scrollSnapType: "none" },
  hiddenScrollbars: { scrollbarColor: "transparent transparent" },
  defaultScrollbars: { scrollbarColor: "auto" },
} satisfies Record<string, Keyframe>;

type Override = keyof typeof OVERRIDES;

const positions = new Map<Element, ScrollToOptions>();
const overridden = new Map<Element, Map<Override, Animation>>();
let restoreTimer: ReturnType<typeof setTimeout> | undefined;

export function postponeRestore(): void {
  clearTimeout(restoreTimer);
  restoreTimer = setTimeout(restore, ABANDONED_MS);
}

/** Returns whether the scroller moved. */
export function scroll(scroller: Element, left: number, top: number): boolean {
  const before = { left: own(scroller).scrollLeft, top: own(scroller).scrollTop };
  if (left === before.left && top === before.top) return false;
  if (!positions.has(scroller)) positions.set(scroller, before);
  override(
    scroller,
    "noScrollSnap",
    getComputedStyle(scroller).scrollSnapType !== "none" || hasOverride(scroller, "noScrollSnap"),
  );
  own(scroller).scrollTo({ left, top, behavior: "instant" });
  return own(scroller).scrollLeft !== before.left || own(scroller).scrollTop !== before.top;
}

export function hideScrollbars(): undefined {
  postponeRestore();
  // Inherited, a colour would turn off the page's ::-webkit-scrollbar rules, and with them change its layout.
  if (document.body && getComputedStyle(document.body).scrollbarColor === "auto")
    override(document.body, "defaultScrollbars", true);
  override(document.documentElement, "hiddenScrollbars", true);
}

export function hasScrolled(): boolean {
  return positions.size > 0;
}

export function hasOverride(element: Element, name: Override): boolean {
  return !!overridden.get(element)?.has(name);
}

export function override(element: Element, name: Override, isOn: boolean): void {
  if (hasOverride(element, name) === isOn) return;
  const animations = overridden.get(element) ?? new Map<Override, Animation>();
  overridden.set(element, animations);
  animations.get(name)?.cancel();
  if (isOn) animations.set(name, element.animate([OVERRIDES[name], OVERRIDES[name]], Number.POSITIVE_INFINITY));
  else animations.delete(name);
}

export function restore(): undefined {
  clearTimeout(restoreTimer);
  for (const [scroller, position] of positions) own(scroller).scrollTo({ ...position, behavior: "instant" });
  for (const animations of overridden.values()) for (const animation of animations.values()) animation.cancel();
  positions.clear();
  overridden.clear();
}
