// Finding what really scrolls, and scrolling it.

import type { Scrolled, Scrolling } from "../wire.gen";
import { pageScroller } from "./clipping";
import { describe } from "./describe";
import { boxOf, elementAt, lineage, matches, overlap, selectKnown, viewportBox } from "./dom";
import { DIALOGS } from "./overlays";
import { elementOf } from "./refs";
import { scrollAmong } from "./scrolling";

export function scroll({ ref, sideways = false, by, pages = 0 }: Scrolling): Scrolled {
  const scroller = scrollerFor(ref ? elementOf(ref) : undefined, sideways);
  const left = by.x + (sideways ? pages * scroller.clientWidth : 0);
  const top = by.y + (sideways ? 0 : pages * scroller.clientHeight);
  const moved = scrollAmong([scroller], () => scroller.scrollBy({ left, top, behavior: "instant" }));
  const max = { x: scroller.scrollWidth - scroller.clientWidth, y: scroller.scrollHeight - scroller.clientHeight };
  // Positions count down from zero where a scroller starts at its right or bottom.
  const { direction, flexDirection } = getComputedStyle(scroller);
  return {
    scroller: scroller === document.scrollingElement ? undefined : describe(scroller),
    moved,
    at: {
      x: scroller.scrollLeft + (direction === "rtl" ? max.x : 0),
      y: scroller.scrollTop + (flexDirection === "column-reverse" ? max.y : 0),
    },
    max,
  };
}

/** The nearest scroller around an element; failing that, the one that fills most of the viewport. */
export function scrollerFor(element: Element | undefined, sideways: boolean): Element {
  const page = pageScroller();
  const scrolls = (candidate: Element) => canScroll(candidate, sideways);
  const start = element && element !== document.body ? element : undefined;
  const near = start && lineage(start).find(scrolls);
  if (near) return near;
  const centre = lineage(elementAt({ x: innerWidth / 2, y: innerHeight / 2 }));
  // What a person scrolls is the dialog in front, not the page behind it.
  const inDialog = centre.some((at) => matches(at, DIALOGS)) ? centre.find(scrolls) : undefined;
  if (inDialog || scrolls(page)) return inDialog ?? page;
  const area = (candidate: Element) => {
    const seen = overlap(boxOf(candidate), viewportBox());
    return seen ? seen.width * seen.height : 0;
  };
  const underCentre = centre.findLast(scrolls);
  return (
    underCentre ??
    selectKnown("*")
      .filter(scrolls)
      .sort((a, b) => area(b) - area(a))[0] ??
    page
  );
}

function canScroll(element: Element, sideways: boolean): boolean {
  const extent = sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (extent <= 1) return false;
  const overflowOf = (of: Element) => getComputedStyle(of)[sideways ? "overflowX" : "overflowY"];
  if (element !== document.scrollingElement) {
    // Unless the root has its own, the body's overflow is the viewport's.
    const isViewports = element === document.body && overflowOf(document.documentElement) === "visible";
    return !isViewports && /auto|scroll/.test(overflowOf(element));
  }
  const root = overflowOf(document.documentElement);
  return !/hidden|clip/.test(root === "visible" && document.body ? overflowOf(document.body) : root);
}
