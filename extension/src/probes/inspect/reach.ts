// Where things lie in the page as a whole.

import {
  allElements,
  boxOf,
  childrenOf,
  clippingOf,
  contentOf,
  inThisFrame,
  isVisible,
  lineage,
  pageScroller,
  search,
  toRect,
} from "../../page/kit";
import type { Covering, Culprit, Overflow, Rect } from "../../wire.gen";
import { selectorOf } from "../cite/selector";

const MAX_CULPRITS = 3;

export function cover({ selector, ref, content }: Covering): Rect[] {
  const corner = ref || content ? inThisFrame({ ref, content, from: { x: 0, y: 0 } }).box() : new DOMRect();
  return search(selector)
    .found.map(boxOf)
    .map(({ x, y, width, height }) => ({ x: x - corner.x, y: y - corner.y, width, height }));
}

export function overflow(): Overflow {
  const page = pageScroller();
  const { width, height } = contentOf(page);
  const room = page.clientWidth;
  return { room, width, height, culprits: width > room + 1 ? culprits(room) : [] };
}

export function overflowWithoutBar(): Overflow {
  document.documentElement.style.setProperty("scrollbar-width", "none", "important");
  return overflow();
}

function culprits(room: number): Culprit[] {
  // A page scrolls only towards the end of its lines.
  const isRTL = getComputedStyle(document.body ?? document.documentElement).direction === "rtl";
  const beyond = ({ left, right }: DOMRect) => (isRTL ? -(left + scrollX) : right + scrollX - room);
  const found = new Map<Element, Omit<Culprit, "selector">>();
  for (const element of allElements()) {
    const box = boxOf(element);
    const isInside = beyond(box) <= 1;
    const text =
      isInside && element.scrollWidth > element.clientWidth && getComputedStyle(element).overflowX === "visible";
    const reach = text ? Math.max(0, ...textBoxes(element).map(beyond)) : beyond(box);
    if (reach <= 1 || !isVisible(element) || lineage(element).some((ancestor) => found.has(ancestor))) continue;
    const { clippers, isPinned } = clippingOf(element);
    if (isPinned || clippers.some((clipper) => getComputedStyle(clipper).overflowX !== "visible")) continue;
    found.set(element, { box: toRect(box), beyond: reach, text });
  }
  const worst = [...found].sort(([, a], [, b]) => b.beyond - a.beyond).slice(0, MAX_CULPRITS);
  return worst.map(([element, culprit]) => ({ ...culprit, selector: selectorOf(element) }));
}

function textBoxes(element: Element): DOMRect[] {
  return childrenOf(element)
    .filter((child) => child instanceof Text)
    .map((text) => {
      const range = new Range();
      range.selectNodeContents(text);
      return range.getBoundingClientRect();
    });
}
