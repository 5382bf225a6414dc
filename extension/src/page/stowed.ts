// What a page keeps at hand but out of sight, although Chrome lays it out: a closed accordion or drawer.

import { own } from "../common/members";
import { clippingOf } from "./clipping";
import { allElements, contains, lineage, matches, overlap, styleOf, viewportBox } from "./dom";
import { isClippedAway, isTurnedAway } from "./undrawn";

const MAX_SEARCHED = 100;
const PANELS = new Set(["div", "aside", "nav", "section"]);
const MAX_PANEL_NESTING = 8;
const POPUP = `dialog, ul, ol, [role$="dialog"], [role="menu"], [role="listbox"], [role="alert"], [role="status"],
  :is([class*="menu" i], [class*="dropdown" i], [class*="modal" i], [class*="popover" i], [class*="toast" i]):not(button, a)`;

/** What is still drawn of a collapsed box: its positioned children and fixed descendants, unless it contains them. */
export function escapingFrom(box: Element): Element[] {
  const escapes = (inner: Element) => {
    const { position } = styleOf(inner);
    const isPlaced = position === "fixed" || (position === "absolute" && own(inner).parentElement === box);
    return isPlaced && !clippingOf(inner).clippers.includes(box);
  };
  const found = allElements(box).take(MAX_SEARCHED).filter(escapes).toArray();
  return found.filter((inner) => !found.some((outer) => outer !== inner && contains(outer, inner)));
}

/** Only these are worth measuring. */
export function isMovable(element: Element, style: CSSStyleDeclaration, attributes?: string[]): boolean {
  const { position } = style;
  if (position === "fixed" || position === "absolute" || style.backfaceVisibility === "hidden") return true;
  return (!attributes || attributes.includes("style")) && !!own(element).getAttribute("style")?.includes("scale");
}

/** A drawer or a snackbar has one of a few tags and lies near the top of the tree, unless its own style places it. */
export function looksLikePanel(tag: string, attributes: string[], nesting: number): boolean {
  return attributes.length > 0 && (attributes.includes("style") || (nesting <= MAX_PANEL_NESTING && PANELS.has(tag)));
}

/** isMovable for a walk. Deep in a page many things are positioned, so an unlikely one counts only if its style tells of more. */
export function mayBeMoved(
  element: Element,
  style: CSSStyleDeclaration,
  attributes: string[],
  isLikely: boolean,
): boolean {
  if (isLikely) return attributes.length > 0 && isMovable(element, style, attributes);
  if (!attributes.includes("class")) return false;
  if (style.backfaceVisibility === "hidden") return true;
  const { position } = style;
  return position === "fixed" || (position === "absolute" && style.clipPath !== "none");
}

/** Whether a movable element is scaled or clipped to nothing, faded shut, turned away, or fixed where no scrolling brings it into view. */
export function stowageOf(element: Element): "" | "shrunk" | "away" {
  const self = own(element);
  const box = self.getBoundingClientRect();
  const { offsetWidth = 0, offsetHeight = 0 } = self as Partial<HTMLElement>;
  // A speck holds text for screen readers, and a wrapper without a size draws its content anywhere.
  if (offsetWidth <= 1 || offsetHeight <= 1) return "";
  const isShrunk = !box.width || !box.height || isClippedAway(element, offsetWidth, offsetHeight);
  if (!isShrunk && !isFadedShut(element) && !isTurnedAway(element) && !isOutsideWindow(element, box)) return "";
  if (self.getAnimations().some(({ playState }) => playState === "running")) return "";
  return isShrunk ? "shrunk" : "away";
}

export function isStowed(element: Element): boolean {
  return own(element).hasAttributes() && isMovable(element, styleOf(element)) && !!stowageOf(element);
}

export function liesStowed(element: Element): boolean {
  return lineage(element).some(isStowed);
}

/** A row's buttons are hidden in the same way until the pointer comes, so only what looks like a popup counts. */
function isFadedShut(element: Element): boolean {
  const { opacity, pointerEvents, position } = styleOf(element);
  return opacity === "0" && pointerEvents === "none" && (position === "fixed" || matches(element, POPUP));
}

/** A drawer may leave its handle in view. A frame without a size has no view to judge by. */
function isOutsideWindow(element: Element, box: DOMRect): boolean {
  if (styleOf(element).position !== "fixed") return false;
  const view = viewportBox();
  if (!view.width || !view.height || overlap(box, view) || !clippingOf(element).isPinned) return false;
  return !allElements(element)
    .take(MAX_SEARCHED)
    .some((inner) => overlap(own(inner).getBoundingClientRect(), view));
}
