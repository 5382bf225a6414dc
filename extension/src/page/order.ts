// Virtual lists, grids and editors place each row by a style, and leave the rows in the DOM in whatever order they came.

import { own } from "../common/members";
import { boxOf, matches, styleOf } from "./dom";
import type { Part } from "./parts";

const ROW = '[role="row"], [aria-rowindex]';
const PLACED = `[style*="top:"], [style*="inset"], [style*="translate"], [style*="matrix"], [style*="left:"], ${ROW}`;
const CELL_OF_ROW = '[role="row"] :is([role$="cell"], [role$="header"])';
const FLEX_OR_GRID = /flex|grid/;
/** Boxes whose tops are closer than this lie on one line. */
const SAME_LINE_PX = 2;

/** These are in the order of their boxes, which already shows what their container does to them. */
const sortedByPlace = new WeakSet<Part[]>();

/** Returns an element's parts from top to bottom if they are placed rows, and otherwise as they are. */
export function inDrawnOrder(parts: Part[]): Part[] {
  if (parts.length < 2) return parts;
  const first = parts.find(isElement);
  const last = parts.findLast(isElement);
  if (!first || !last || first === last) return parts;
  const isMarked = mayBePlaced(first) || mayBePlaced(last);
  return isMarked || areRowsByRule(first, last) ? byPlaceIfPlaced(parts, isMarked) : parts;
}

function byPlaceIfPlaced(parts: Part[], isMarked: boolean): Part[] {
  if (parts.some((part) => !isElement(part) && part.trim())) return parts;
  const elements = parts.filter(isElement);
  const placed = elements.filter((element) => (!isMarked || mayBePlaced(element)) && isPlaced(element));
  if (placed.length * 2 <= elements.length) return parts;
  const sorted = byPlace(elements);
  sortedByPlace.add(sorted);
  return sorted;
}

/** A flex or grid container lays its children out by their order or row, and a chat's from the bottom up. */
export function inLayoutOrder(parts: Part[], style: CSSStyleDeclaration): Part[] {
  return parts.length > 1 && FLEX_OR_GRID.test(style.display) ? byOrder(parts, style) : parts;
}

function byOrder(parts: Part[], style: CSSStyleDeclaration): Part[] {
  if (sortedByPlace.has(parts)) return parts;
  const children = parts.filter(isElement);
  const isPlacedByRow = style.display.includes("grid") && children.every(hasRowNumber);
  if (isPlacedByRow && parts.every((part) => isElement(part) || !part.trim())) return byPlace(children);
  const orders = new Map(children.map((child): [Part, number] => [child, Number(styleOf(child).order)]));
  const isReordered = orders.values().some(Boolean);
  const ordered = isReordered ? parts.toSorted((a, b) => (orders.get(a) ?? 0) - (orders.get(b) ?? 0)) : parts;
  return style.flexDirection === "column-reverse" ? ordered.toReversed() : ordered;
}

/** Sorts from top to bottom, and each line in its direction of writing. */
function byPlace(elements: Element[]): Element[] {
  const [first] = elements;
  const forwards = first && styleOf(first).direction === "rtl" ? -1 : 1;
  // A cell that spans rows may begin above its neighbours.
  const areCells = !!first && matches(first, CELL_OF_ROW);
  const shareALine = (a: DOMRect, b: DOMRect) =>
    Math.abs(a.y - b.y) < SAME_LINE_PX ||
    (areCells && a.top < b.bottom - SAME_LINE_PX && b.top < a.bottom - SAME_LINE_PX);
  return elements
    .map((element) => ({ element, box: boxOf(element) }))
    .sort(({ box: a }, { box: b }) => (shareALine(a, b) ? forwards * (a.x - b.x) : a.y - b.y))
    .map(({ element }) => element);
}

export function isElement(part: Part): part is Element {
  return typeof part !== "string";
}

function hasRowNumber(element: Element): boolean {
  return Number(styleOf(element).gridRowStart) > 0;
}

function mayBePlaced(element: Element): boolean {
  return own(element).hasAttributes() && matches(element, PLACED);
}

/** Nothing in an element tells that a style sheet places it, but rows are alike and lie below one another. */
function areRowsByRule(first: Element, last: Element): boolean {
  if (own(first).localName !== own(last).localName || !isPlaced(first)) return false;
  const [a, b] = [boxOf(first), boxOf(last)];
  return a.x === b.x && a.width === b.width && (a.bottom <= b.top || b.bottom <= a.top);
}

function isPlaced(element: Element): boolean {
  const { position, transform, translate } = styleOf(element);
  return position === "absolute" || transform !== "none" || translate !== "none" || matches(element, ROW);
}
