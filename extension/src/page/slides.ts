// What lies to the side where no scrolling reaches it: a carousel's other slides, a wizard's other steps, a closed
// sidebar. A page may scroll such a box by script, so a snapshot marks these and keeps them.

import { own } from "../common/members";
import { clippingOf, contentOf, pageScroller } from "./clipping";
import { boxOf, styleOf } from "./dom";
import { CONTROLS } from "./roles";

/** What is narrower is an item of a strip, or text for screen readers. */
const MIN_WIDTH = 100;
const SIDEBAR = /side-?(bar|nav|menu|panel)|drawer|off-?canvas/i;

/** Whether a box that clips has enough beside its opening for its children and grandchildren to be worth measuring. */
export function mayHideSlides(clipper: Element, style: CSSStyleDeclaration): boolean {
  const self = own(clipper);
  const child = self.firstElementChild;
  if (!child) return false;
  const first = own(child).firstElementChild ?? child;
  if (!own(child).nextElementSibling && !own(first).nextElementSibling) return false;
  if (!/hidden|clip/.test(style.overflowX)) return false;
  // What has been moved past the start adds nothing to scrollWidth.
  return self.scrollWidth - self.clientWidth >= MIN_WIDTH || isBeside(boxOf(first), boxOf(clipper));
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
  return isBeside(box, reach) && isBeside(withOverflow(element, box), reach);
}

/** A track is often as wide as one slide, and the others hang out of it. */
function withOverflow(element: Element, { x, y, width, height }: DOMRect): DOMRect {
  const { overflowX, direction } = styleOf(element);
  const beyond = overflowX === "visible" ? own(element).scrollWidth - own(element).clientWidth : 0;
  return new DOMRect(direction === "rtl" ? x - beyond : x, y, width + beyond, height);
}

/** Slides of a fractional width may reach into the opening by a pixel. */
function isBeside(box: DOMRect, opening: DOMRect): boolean {
  return !!box.width && !!opening.width && (box.right <= opening.left + 1 || box.left >= opening.right - 1);
}
