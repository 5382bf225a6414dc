// Brings a subject into view a screenful at a time. The viewport is never resized for a picture, so 100vh stays what
// it was, and menus that close on a resize stay open.

import { frameGone } from "../common/fault";
import { own } from "../common/members";
import type { InnerSight, Point, Rect, Revealed, Revealing } from "../wire.gen";
import { clippingOf, contentOf, pageScroller, portOf } from "./clipping";
import { describe } from "./describe";
import { allElements, boxOf, contains, elementAt, isVisible, lineage, overlap, toRect } from "./dom";
import { iframeOf, outOfFrame } from "./frames";
import { labelsOf } from "./labels";
import { elementOf, stillThere } from "./refs";
import { hasOverride, hasScrolled, override, postponeRestore, scroll } from "./screenshotOverrides";
import { scrollerFor } from "./scroll";

/** Scroll positions are multiples of this, which is a whole number of device pixels at every common scale. */
const GRID = 8;
/** An element that scrolls is the page's content only if it fills this share of the viewport. */
const MAIN_SHARE = 0.25;
const SHELL_HEIGHT = 1.1;

let chosenScroller: Element | undefined;

interface Subject {
  element: Element;
  /** Set when the subject is what the element scrolls, not its box. */
  isContent?: boolean;
  box(): DOMRect;
  wanted(): DOMRect;
}

export function reveal(revealing: Revealing): Revealed {
  postponeRestore();
  const subject = revealing.inner ? inFrame(revealing.inner) : inThisFrame(revealing);
  const { seen, moved } = bringIntoView(subject);
  const isInner = subject.isContent && subject.element !== pageScroller();
  return {
    seen: toRect(seen ? hideFloatingElements(subject, seen) : new DOMRect()),
    box: toRect(subject.box()),
    scroller: isInner ? describe(subject.element) : undefined,
    moved,
  };
}

export function uncovered(refs: number[]): number[] {
  return refs.filter((ref) => {
    const element = stillThere(ref);
    if (!element) return false;
    const drawn = isVisible(element) ? element : (labelsOf(element).find(isVisible) ?? element);
    const part = overlap(boxOf(drawn), portOf(pageScroller()));
    if (!part || isHiddenByUs(drawn)) return false;
    return [0.5, 0.15, 0.85].some((share) => {
      const hit = elementAt({ x: part.x + share * part.width, y: part.y + share * part.height });
      if (!hit) return false;
      // The pointer passes through some controls to what holds them. A modal dialog's backdrop hit-tests as the dialog.
      return contains(drawn, hit) || contains(hit, drawn) || isHiddenByUs(hit) || hit.localName === "label";
    });
  });
}

function isHiddenByUs(element: Element): boolean {
  return lineage(element).some((at) => hasOverride(at, "hidden"));
}

export function inThisFrame({ ref, content, from }: Revealing): Subject {
  const named = ref ? elementOf(ref) : undefined;
  const element = named && content ? scrollerFor(named, false) : (named ?? mainScroller());
  const box = () => (content ? contentOf(element) : boxOf(element));
  return { element, isContent: content, box, wanted: () => remainderOf(box(), from) };
}

function inFrame({ frame, box, seen }: InnerSight): Subject {
  const element = iframeOf(frame);
  if (!element) throw frameGone(frame);
  const lift = ({ x, y, width, height }: Rect) => {
    const zoom = outOfFrame(element, { x: 1, y: 0 }).x - outOfFrame(element, { x: 0, y: 0 }).x;
    const [outer, style] = [boxOf(element), getComputedStyle(element)];
    // A frame is drawn from a whole device pixel, wherever layout puts it.
    const corner = (edge: number, border: string, padding: string) =>
      Math.round((edge + (Number.parseFloat(border) + Number.parseFloat(padding)) * zoom) * devicePixelRatio) /
      devicePixelRatio;
    const left = corner(outer.x, style.borderLeftWidth, style.paddingLeft);
    const top = corner(outer.y, style.borderTopWidth, style.paddingTop);
    return new DOMRect(left + x * zoom, top + y * zoom, width * zoom, height * zoom);
  };
  return { element, box: () => lift(box), wanted: () => lift(seen) };
}

/** The choice is made before the first scroll, and stands whatever that brings under the centre. */
function mainScroller(): Element {
  if (chosenScroller?.isConnected && hasScrolled()) return chosenScroller;
  const page = pageScroller();
  chosenScroller = scrollerFor(undefined, false);
  // A page that scrolls by no more than its margins may be an app's shell.
  if (chosenScroller === page && page.scrollHeight < SHELL_HEIGHT * innerHeight) {
    chosenScroller = scrollerFor(elementAt({ x: innerWidth / 2, y: innerHeight / 2 }), false);
  }
  const { width, height } = boxOf(chosenScroller);
  if (width * height < MAIN_SHARE * innerWidth * innerHeight) chosenScroller = page;
  return chosenScroller;
}

function remainderOf(box: DOMRect, from: Point): DOMRect {
  return new DOMRect(box.x + from.x, box.y + from.y, Math.max(0, box.width - from.x), Math.max(0, box.height - from.y));
}

/** Scrolls each clipper from the inside out, and returns what is left of the wanted part. */
function bringIntoView(subject: Subject): { seen: DOMRect | undefined; moved: boolean } {
  const page = pageScroller();
  const { clippers, isPinned } = clippingOf(subject.element);
  if (subject.isContent && subject.element !== page) clippers.unshift(subject.element);
  let seen: DOMRect | undefined = subject.wanted();
  let moved = false;
  for (const clipper of [...clippers, page]) {
    if (!seen) break;
    const [port, before] = [portOf(clipper), subject.box()];
    const left = scrollPositionFor(own(clipper).scrollLeft, seen.left - port.left, seen.right - port.right);
    const top = scrollPositionFor(own(clipper).scrollTop, seen.top - port.top, seen.bottom - port.bottom);
    const canScroll = !isPinned || clipper !== page;
    const hasMoved = canScroll && scroll(clipper, left, top);
    moved ||= hasMoved;
    const after = subject.box();
    const shifted: DOMRect = new DOMRect(
      seen.x + after.x - before.x,
      seen.y + after.y - before.y,
      seen.width,
      seen.height,
    );
    seen = overlap(shifted, portOf(clipper));
  }
  return { seen, moved };
}

/**
 * Where to scroll to on one axis, given how far a part's start and end lie past the opening's. A part that does not
 * fit shows its start. A pixel is spared at each end, because Chrome rounds the position to device pixels.
 */
function scrollPositionFor(now: number, start: number, end: number): number {
  if (start > -0.1 && end < 0.1) return now;
  const showsStart = Math.floor((now + start - 1) / GRID) * GRID;
  return start < 0 ? showsStart : Math.min(showsStart, Math.ceil((now + end + 1) / GRID) * GRID);
}

/**
 * What follows the scroll would be in every screenful. Sticky elements go back to their place in the flow. Pinned ones
 * show once in a page, at its top or at its foot, and never over an element that had to be scrolled to.
 * Returns the part to capture, which at the foot reaches up to take in what is pinned there.
 */
function hideFloatingElements(subject: Subject, seen: DOMRect): DOMRect {
  const box = subject.box();
  const [isFirst, isLast] = [seen.top - box.top < 1 && seen.left - box.left < 1, box.bottom - seen.bottom < 1];
  if (isFirst && isLast && !hasScrolled()) return seen;
  const holders = new Set(lineage(subject.element));
  const port = portOf(subject.isContent ? subject.element : pageScroller());
  let top = seen.top;
  for (const element of allElements()) {
    const style = getComputedStyle(element);
    if (style.position === "sticky" && !holders.has(element)) override(element, "notSticky", true);
    if (!floatsOver(element, style, subject, port) || holders.has(element)) continue;
    const at = boxOf(element);
    const isAtFoot = subject.isContent && at.top > port.top + port.height / 2;
    const belongs = subject.isContent || contains(subject.element, element);
    const shows = belongs && (isAtFoot ? isLast : isFirst);
    override(element, "hidden", !shows);
    if (shows && isAtFoot) top = Math.min(top, at.top);
  }
  return new DOMRect(seen.x, top, seen.width, seen.bottom - top);
}

/** Whether an element stays over the subject as that scrolls. One behind it is its background, and is let be. */
function floatsOver(element: Element, style: CSSStyleDeclaration, subject: Subject, port: DOMRect): boolean {
  if (style.position === "fixed") return !(Number(style.zIndex) < 0) && clippingOf(element).isPinned;
  if (style.position !== "absolute" || !subject.isContent || subject.element === pageScroller()) return false;
  const over = overlap(boxOf(element), port);
  return !!over && over.height < port.height / 2 && !contains(subject.element, element);
}
