// What lies out of its box where no scrolling reaches it: a carousel's other slides, a wizard's other steps, a closed
// sidebar. A page may scroll such a box by script, so a snapshot marks these and keeps them.

import { own } from "../common/members";
import { clippingOf, contentOf, pageScroller, portOf } from "./clipping";
import { boxOf, styleOf } from "./dom";
import { CONTROLS } from "./roles";

/** What is narrower is an item of a strip, or text for screen readers. */
const MIN_WIDTH = 100;
/** A lower box shows one line of a text. */
const MIN_HEIGHT = 40;
const CUTTING = /hidden|clip/;
const SIDEBAR = /side-?(bar|nav|menu|panel)|drawer|off-?canvas/i;

/** Whether a box that clips has enough beside its opening for its children and grandchildren to be worth measuring. */
export function mayHideSlides(clipper: Element, style: CSSStyleDeclaration): boolean {
  const self = own(clipper);
  const child = self.firstElementChild;
  if (!child) return false;
  const first = own(child).firstElementChild ?? child;
  if (!own(child).nextElementSibling && !own(first).nextElementSibling) return false;
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = self;
  // What has been moved past the start adds nothing to scrollWidth or scrollHeight.
  const hasMoreBeside = () => scrollWidth - clientWidth >= MIN_WIDTH || isBeside(boxOf(first), boxOf(clipper));
  const hasMoreBelow = () => scrollHeight >= 2 * clientHeight - 1 || isAboveOrBelow(boxOf(first), boxOf(clipper));
  const holdsTallSlide = () => [child, first].some((slide) => isAsTall(boxOf(slide), clientHeight));
  if (CUTTING.test(style.overflowX) && hasMoreBeside()) return true;
  return CUTTING.test(style.overflowY) && clientHeight >= MIN_HEIGHT && hasMoreBelow() && holdsTallSlide();
}

/** A grid's columns and a strip's tabs are scrolled by script. */
export function mayBeSlide(role: string, display: string): boolean {
  return display !== "inline" && !/cell$|header$/.test(role) && (role === "link" || !CONTROLS.has(role));
}

export function mayBeSidebar(element: Element, role: string, mayBePanel: boolean): boolean {
  if (role === "navigation" || role === "complementary") return true;
  return mayBePanel && SIDEBAR.test(own(element).getAttribute("class") ?? own(element).id);
}

export function isOutOfReach(element: Element): boolean {
  const box = boxOf(element);
  if (box.width < MIN_WIDTH || box.height <= 1) return false;
  const [nearest = pageScroller()] = clippingOf(element).clippers;
  const reach = contentOf(nearest);
  if (isBeside(box, reach)) return isBeside(withOverflow(element, box), reach);
  if (nearest === pageScroller() || !CUTTING.test(styleOf(nearest).overflowY)) return false;
  const port = portOf(nearest);
  return isAsTall(box, port.height) && isAboveOrBelow(withOverflow(element, box), port);
}

/** A track is often as large as one slide, and the others hang out of it. */
function withOverflow(element: Element, { x, y, width, height }: DOMRect): DOMRect {
  const { overflowX, overflowY, direction } = styleOf(element);
  const self = own(element);
  const across = overflowX === "visible" ? self.scrollWidth - self.clientWidth : 0;
  const down = overflowY === "visible" ? self.scrollHeight - self.clientHeight : 0;
  return new DOMRect(direction === "rtl" ? x - across : x, y, width + across, height + down);
}

/** What is lower than its box and lies below it is only the rest of a long text or list. */
function isAsTall(box: DOMRect, height: number): boolean {
  return height >= MIN_HEIGHT && Math.abs(box.height - height) <= 1;
}

function isAboveOrBelow(box: DOMRect, opening: DOMRect): boolean {
  return box.bottom <= opening.top + 1 || box.top >= opening.bottom - 1;
}

/** Slides of a fractional width may reach into the opening by a pixel. */
function isBeside(box: DOMRect, opening: DOMRect): boolean {
  return !!box.width && !!opening.width && (box.right <= opening.left + 1 || box.left >= opening.right - 1);
}
