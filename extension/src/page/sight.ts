// Whether an element can be seen, and if not why, which decides how much of it a snapshot keeps.

import { own } from "../common/members";
import { clippingOf, pageScroller, portOf } from "./clipping";
import { allElements, lineage, overlap, shadowOf, styleOf } from "./dom";
import { labelsOf } from "./labels";
import { isNeverDrawn } from "./parts";
import { isStowed, stowageOf } from "./stowed";

const { checkVisibility } = Element.prototype;
const MAX_SEARCHED = 200;
/** The two ways in which text is kept for screen readers alone. */
const CLIPPED_AWAY = /^rect\(([01]px,? ?){4}\)|inset\((50|100)%\)$/;

/**
 * Nearly every element is, and needs no further look. checkVisibility could ask all three, but reading its options takes
 * Chrome longer than that. What fades is styled through an attribute, so the opacity of an element without any is not read.
 */
export function isInPlainSight(
  element: Element,
  style: CSSStyleDeclaration,
  mayFade: boolean,
  mayMove: boolean,
): boolean {
  const isShown = checkVisibility.call(element) && style.visibility === "visible";
  return isShown && !(mayFade && style.opacity === "0") && !(mayMove && isStowed(element));
}

/** What is absent draws nothing. What is hidden may hold something visible. What has faded floats over the page unseen. */
export type Sight = "shown" | "absent" | "hidden" | "faded";

export function sightOf(element: Element, tag: string, inCanvas: boolean): Sight {
  const style = styleOf(element);
  const { display } = style;
  if (display === "none" || isNeverDrawn(element, tag)) return "absent";
  // A canvas's children stand for what it draws. Anything else without a box lies in content that Chrome leaves out.
  // An iframe that a rule has blocked has none either, but the snapshot must say that it was not read.
  const hasBox =
    inCanvas || own(display === "contents" || tag === "iframe" ? boxAround(element) : element).checkVisibility();
  if (!hasBox) return "absent";
  if (style.visibility !== "visible") return "hidden";
  if (isStowed(element)) return stowageOf(element) === "away" ? "absent" : "faded";
  return hasFaded(element, style) ? "faded" : "shown";
}

/** What is transparent within the flow mostly fades in once it is scrolled to. The parts of a drawing have no flow. */
export function hasFaded(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.opacity !== "0") return false;
  const floats = /absolute|fixed/.test(style.position) || (element instanceof SVGElement && !!element.ownerSVGElement);
  return floats && !own(element).getAnimations().length;
}

function boxAround(element: Element): Element {
  return (
    lineage(element)
      .slice(1)
      .find((at) => styleOf(at).display !== "contents") ?? element
  );
}

/**
 * Whether a person could see it, if they scrolled to it. An option is drawn by its select, a styled checkbox by its label,
 * and a wrapper without a size by its content. An exported test decides the same in look(), in flow/helpers.js.
 */
export function canBeSeen(element: Element): boolean {
  const drawn = (element instanceof HTMLOptionElement && element.closest("select")) || element;
  if (isDrawn(drawn) || (element instanceof HTMLInputElement && labelsOf(element).some(isDrawn))) return true;
  return allElements(shadowOf(drawn) ?? drawn)
    .take(MAX_SEARCHED)
    .some(isDrawn);
}

function isDrawn(element: Element): boolean {
  if (!own(element).checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  if (lineage(element).some((at) => CLIPPED_AWAY.test(`${styleOf(at).clip} ${styleOf(at).clipPath}`))) return false;
  const { clippers, isPinned } = clippingOf(element);
  let box: DOMRect | undefined = own(element).getBoundingClientRect();
  for (const clipper of clippers) {
    const port = own(clipper).getBoundingClientRect();
    box = box?.width && box.height && /auto|scroll/.test(styleOf(clipper).overflow) ? port : box && overlap(box, port);
  }
  box = box && overlap(box, isPinned ? portOf(pageScroller()) : scrollableBox());
  return !!box && (box.width > 1 || box.height > 1);
}

function scrollableBox(): DOMRect {
  const { scrollWidth, scrollHeight, clientWidth } = pageScroller();
  const left = styleOf(document.body ?? document.documentElement).direction === "rtl" ? clientWidth - scrollWidth : 0;
  return new DOMRect(left - scrollX, -scrollY, scrollWidth, scrollHeight);
}
