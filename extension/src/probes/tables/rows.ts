// Which elements are a table's rows, and a row's cells.

import { allElements, boxOf, inDrawnOrder, inLayoutOrder, lineage, matches, squash, styleOf } from "../../page/kit";
import { isLive, isShown } from "./cells";

export const TABLES = 'table, [role="table"], [role="grid"], [role="treegrid"]';
const ROWS = 'tr, [role="row"]';
const CELLS = 'td, th, [role="cell"], [role="gridcell"], [role="columnheader"], [role="rowheader"]';

export function rowsOf(table: Element): Element[] {
  const rows = within(table, ROWS, TABLES);
  if (!isLive(table) || !(table instanceof HTMLTableElement)) return rows;
  // A style may place or reorder the rows within each group.
  return [...Map.groupBy(rows, (row) => row.parentElement ?? table)].flatMap(
    ([group, inGroup]) => inLayoutOrder(inDrawnOrder(inGroup), styleOf(group)) as Element[],
  );
}

/** The shown cells, in the order in which they are drawn. In a row that has no role, they are its children. */
export function cellsOf(row: Element): Element[] {
  const all = matches(row, ROWS) ? within(row, CELLS, ROWS) : [...row.children];
  if (!isLive(row)) return all;
  const shown = all.filter((cell) => cell.checkVisibility() || isShown(cell));
  const { display, direction } = styleOf(row);
  return display === "table-row" ? shown : acrossTheRow(shown, direction === "rtl");
}

/** Cells that are stacked, or pinned over others that scroll, keep the order in which they are written. */
function acrossTheRow(cells: Element[], isFromRight: boolean): Element[] {
  const placed = cells.map((cell) => ({ cell, box: boxOf(cell) })).sort((a, b) => a.box.left - b.box.left);
  const areSideBySide = placed.every(({ box }, i) => {
    const before = placed[i - 1]?.box;
    return box.width > 0 && (!before || before.right - box.left < Math.min(before.width, box.width) / 3);
  });
  if (!areSideBySide) return cells;
  return (isFromRight ? placed.reverse() : placed).map(({ cell }) => cell);
}

/** The matches inside an element that no other of its kind lies between. */
function within(outer: Element, selector: string, kind: string): Element[] {
  const belongs = (element: Element) =>
    lineage(element).find((at) => at !== element && (at === outer || matches(at, kind))) === outer;
  return [...allElements(outer)].filter((element) => matches(element, selector) && belongs(element));
}

/** The corner above a column of row headings is often an empty td. */
export function isHeading(row: Element): boolean {
  // AG Grid gives its row of filters the roles of a row of data.
  if (matches(row, "thead > *, .ag-header-row")) return true;
  const worded = wordedCells(row);
  const isForColumn = (cell: Element) =>
    matches(cell, 'th:not([scope^="row"], [role="rowheader"]), [role="columnheader"]');
  if (!worded.length || !worded.every(isForColumn)) return false;
  if (worded.some((cell) => matches(cell, "[role]"))) return true;
  // A bare th may as well head its row, or a group of rows. Below a thead, headings can only be repeated.
  const table = row.closest("table");
  const given = [...(table?.tHead?.rows ?? [])].filter((head) => head.cells.length > 1 && wordedCells(head).length);
  if (given.length) return given.some((head) => wordsOf(head) === wordsOf(row));
  const wordless = row.querySelectorAll(":scope > th ~ td:has(*)").length;
  return wordless < worded.length && (worded.length > 1 || row === table?.rows[0]);
}

function wordedCells(row: Element): Element[] {
  return within(row, CELLS, ROWS).filter((cell) => cell.textContent.trim());
}

function wordsOf(row: Element): string {
  return wordedCells(row)
    .map((cell) => squash(cell.textContent))
    .join("\t");
}
