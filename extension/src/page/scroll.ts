// Finding what really scrolls, and scrolling it.

import { Fault } from "../common/fault";
import { own } from "../common/members";
import type { Scrolled, Scrolling } from "../wire.gen";
import { pageScroller } from "./clipping";
import { describe } from "./describe";
import { boxOf, contains, elementAt, lineage, matches, overlap, selectKnown, viewportBox } from "./dom";
import { isSink, surfaceOf } from "./editors";
import { BUBBLING, fire } from "./events";
import { frameOf } from "./frames";
import { DIALOGS } from "./overlays";
import { elementOf } from "./refs";
import { scrollAmong } from "./scrolling";
import { mediumOfFrame } from "./unread";

/** A frame that covers this share of the window is the page, to a person. */
const FILLING_SHARE = 0.5;
/** A page that scrolls no further than this does so by accident, as around a frame that is inline. */
const ACCIDENT_PX = 24;
/** No wheel goes further, and pages multiply the distance. */
const MAX_WHEEL_PX = 1e6;

export async function scroll({ ref, sideways = false, by, pages = 0 }: Scrolling): Promise<Scrolled> {
  if (mediumOfFrame() === "pdf")
    throw new Fault("NOT_ACTIONABLE", "this is a PDF, which needs no scrolling. Use browser_read.");
  const element = ref ? elementOf(ref) : undefined;
  const scroller = scrollerFor(element, sideways);
  const distanceIn = ({ clientWidth, clientHeight }: Element) => ({
    left: by.x + (sideways ? pages * clientWidth : 0),
    top: by.y + (sideways ? 0 : pages * clientHeight),
  });
  const isMeasuring = !pages && !by.x && !by.y;
  const isStill = !canScroll(scroller, sideways) || extentOf(scroller, sideways) <= ACCIDENT_PX;
  const inner = !element && isStill ? frameThatFills() : undefined;
  if (inner !== undefined) return { ...positionOf(scroller), inner };

  // Without a target the page is meant, and not a map that happens to lie under the wheel.
  const under = element ?? (isStill ? pageScroller() : undefined);
  const isTaken = under && !isMeasuring ? await turnWheel(under, distanceIn(own(under))) : false;
  if (isTaken) return { ...positionOf(scroller), wheeled: true };
  const moved = scrollAmong([scroller], () =>
    own(scroller).scrollBy({ ...distanceIn(own(scroller)), behavior: "instant" }),
  );
  return { ...positionOf(scroller), moved };
}

/** Answers whether the page took the wheel, as a map does, or a list that draws its own scrollbar. */
async function turnWheel(element: Element, { left, top }: { left: number; top: number }): Promise<boolean> {
  const drawn = isSink(element) ? surfaceOf(element) : element;
  const seen = overlap(boxOf(drawn), viewportBox()) ?? viewportBox();
  const point = { x: seen.x + seen.width / 2, y: seen.y + seen.height / 2 };
  const hit = elementAt(point);
  const limit = (distance: number) => Math.round(Math.max(-MAX_WHEEL_PX, Math.min(distance, MAX_WHEEL_PX)));
  const [deltaX, deltaY] = [limit(left), limit(top)];
  const legacy = { wheelDeltaX: -deltaX, wheelDeltaY: -deltaY };
  const init = { ...BUBBLING, ...legacy, view: window, clientX: point.x, clientY: point.y, deltaX, deltaY };
  // In something that scrolls by itself, the wheel is not meant for whatever lies inside.
  const isScroller = canScroll(drawn, false) || canScroll(drawn, true);
  const target = hit && contains(drawn, hit) && !isScroller ? hit : drawn;
  const runsDefault = await fire(target, new WheelEvent("wheel", init));
  return !runsDefault;
}

function frameThatFills(): number | undefined {
  const hit = elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
  const seen = hit && overlap(boxOf(hit), viewportBox());
  const fills = seen && seen.width * seen.height >= FILLING_SHARE * innerWidth * innerHeight;
  return fills ? frameOf(hit) : undefined;
}

function extentOf(element: Element, sideways: boolean): number {
  return sideways
    ? own(element).scrollWidth - own(element).clientWidth
    : own(element).scrollHeight - own(element).clientHeight;
}

function positionOf(scroller: Element): Scrolled {
  const max = { x: extentOf(scroller, true), y: extentOf(scroller, false) };
  // Positions count down from zero where a scroller starts at its right or bottom.
  const { direction, flexDirection } = getComputedStyle(scroller);
  return {
    scroller: scroller === document.scrollingElement ? undefined : describe(scroller),
    at: {
      x: own(scroller).scrollLeft + (direction === "rtl" ? max.x : 0),
      y: own(scroller).scrollTop + (flexDirection === "column-reverse" ? max.y : 0),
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
  if (extentOf(element, sideways) <= 1) return false;
  const overflowOf = (of: Element) => getComputedStyle(of)[sideways ? "overflowX" : "overflowY"];
  if (element !== document.scrollingElement) {
    // Unless the root has its own, the body's overflow is the viewport's.
    const isViewports = element === document.body && overflowOf(document.documentElement) === "visible";
    return !isViewports && /auto|scroll/.test(overflowOf(element));
  }
  const root = overflowOf(document.documentElement);
  return !/hidden|clip/.test(root === "visible" && document.body ? overflowOf(document.body) : root);
}
