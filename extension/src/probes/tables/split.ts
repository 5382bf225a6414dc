// To keep its headings in view, a component may draw them as a table of their own, above a body that scrolls.

import { allElements, boxOf, contains, lineage, matches, selectKnown } from "../../page/kit";
import { isShown } from "./cells";
import { cellsOf, isHeading, rowsOf, TABLES } from "./rows";

/** Edges that are closer than this meet. */
const NEAR_PX = 6;

export interface Split {
  head: Element;
  /** The table below the headings, or else what holds rows that have no roles. */
  body: Element;
  rows(): Element[];
}

/** Returns both parts, if the table is one of them. */
export function splitAround(table: Element): Split | undefined {
  return selectKnown(TABLES)
    .filter((head) => head === table || contains(nextAfter(head) ?? head, table))
    .map(splitBelow)
    .find((split) => split?.head === table || split?.body === table);
}

function splitBelow(head: Element): Split | undefined {
  const [headings, below] = [rowsOf(head).filter(isShown), nextAfter(head)];
  if (!below || !headings.length || !headings.every(isHeading)) return undefined;
  if (boxOf(below).top - boxOf(head).bottom > NEAR_PX) return undefined;
  const body = [below, ...allElements(below)].find((element) => matches(element, TABLES));
  if (body) {
    const hasOwnHeadings = rowsOf(body).some((row) => isHeading(row) && isShown(row));
    if (hasOwnHeadings || !beginAlike(head, body)) return undefined;
    return { head, body, rows: () => [...headings, ...rowsOf(body)] };
  }
  const columns = headings.flatMap(cellsOf).filter((cell) => !matches(cell, '[colspan]:not([colspan="1"])'));
  const isRow = ({ childElementCount, children }: Element) =>
    childElementCount === columns.length &&
    columns.every((column) => [...children].some((cell) => beginAlike(column, cell)));
  const plainRows = () => [...allElements(below)].filter(isRow);
  if (columns.length < 2 || !plainRows().length) return undefined;
  return { head, body: below, rows: () => [...headings, ...plainRows()] };
}

function nextAfter(element: Element): Element | undefined {
  return lineage(element).find((at) => at.nextElementSibling)?.nextElementSibling ?? undefined;
}

function beginAlike(a: Element, b: Element): boolean {
  const [one, other] = [boxOf(a), boxOf(b)];
  return Math.abs(one.left - other.left) < NEAR_PX || Math.abs(one.right - other.right) < NEAR_PX;
}
