// Virtual lists, grids and editors place each row by a style, and leave the rows in the DOM in whatever order they came.

import { boxOf, matches, styleOf } from "./dom";

const PLACED = '[style*="top:"], [style*="translate"], [style*="left:"], [style*="order:"], [aria-rowindex]';
/** Boxes whose tops are closer than this lie on one line. */
const SAME_LINE_PX = 2;

/** Returns an element's children from top to bottom if they are placed rows, and otherwise as they are. */
export function inDrawnOrder(children: Node[]): Node[] {
  if (children.length < 2) return children;
  const first = children.find((child) => child instanceof Element);
  if (!first || !matches(first, PLACED)) return children;
  if (children.some((child) => child instanceof Text && child.data.trim())) return children;
  const elements = children.filter((child) => child instanceof Element);
  if (elements.filter(isPlaced).length * 2 <= elements.length) return children;

  const forwards = styleOf(first).direction === "rtl" ? -1 : 1;
  return elements
    .map((element) => ({ element, box: boxOf(element) }))
    .sort(({ box: a }, { box: b }) => (Math.abs(a.y - b.y) < SAME_LINE_PX ? forwards * (a.x - b.x) : a.y - b.y))
    .map(({ element }) => element);
}

function isPlaced(element: Element): boolean {
  if (!matches(element, PLACED)) return false;
  const { position, transform, translate, order } = styleOf(element);
  const isMoved = position === "absolute" || transform !== "none" || translate !== "none" || order !== "0";
  return isMoved || element.hasAttribute("aria-rowindex");
}
