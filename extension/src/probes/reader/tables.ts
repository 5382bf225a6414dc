// An ARIA grid is made of any elements, nested at will, and with pinned columns each row comes in pieces. In the copy it
// becomes a plain table.

import { isHiddenTwin, MAX_REPEATED, matches, maySpan, own, toldValueOf, withSpansFilled } from "../../page/kit";
import { ADDED, wordlessIn, wordsIn } from "./wordless";

const TABLES = '[role="grid"], [role="treegrid"], [role="table"]';
const TAGS: Record<string, string> = {
  grid: "table",
  treegrid: "table",
  table: "table",
  row: "tr",
  columnheader: "th",
  rowheader: "td",
  gridcell: "td",
  cell: "td",
};

/** The page's cell for each copy that may span. */
const spanningCells = new WeakMap<Element, Element>();

/** The tag that the element's role calls for, if it is a table or a part of one. */
export function tagInTable(element: Element): string | undefined {
  const role = own(element).getAttribute("role") ?? "";
  return Object.hasOwn(TAGS, role) ? TAGS[role] : undefined;
}

export function noteCell(copy: Element, cell: Element): void {
  if (maySpan(own(cell).getAttributeNames())) spanningCells.set(copy, cell);
}

/** What a field shows, which in a table is its column's value. */
export function valueInCell(element: Element): string {
  const isField = matches(element, "select, input:not([type=image], [type=file], [type=checkbox], [type=radio])");
  return isField && !isHiddenTwin(element) ? toldValueOf(element) : "";
}

/** The copy must be complete. A cell that was only parsed is its own copy. */
export function addWordless(copy: Element, cell: Element): void {
  const more = wordlessIn(cell, wordsIn(copy));
  if (!more) return;
  const added = copy.appendChild(copy.ownerDocument.createElement("span"));
  added.setAttribute(ADDED, "");
  added.textContent = ` ${more}`;
}

export function arrangeTables(copy: HTMLElement): void {
  // A target may be the rows' container, or one row.
  const strays = [...copy.querySelectorAll("tr")].filter((row) => !row.closest("table"));
  const table = copy.ownerDocument.createElement("table");
  table.role = "table";
  strays[0]?.before(table);
  table.append(...strays);
  for (const each of copy.querySelectorAll("table")) alignColumns(each);
  for (const grid of copy.querySelectorAll(TABLES)) arrange(grid);
}

function alignColumns(table: HTMLTableElement): void {
  const rows = [...table.rows];
  const cells = rows.map((row): Element[] => [...row.cells]);
  const standIn = (above?: Element) =>
    above && above.textContent.length <= MAX_REPEATED
      ? (above.cloneNode(true) as Element)
      : table.ownerDocument.createElement("td");
  const filled = withSpansFilled(cells, (cell) => spanningCells.get(cell), standIn);
  if (filled !== cells) for (const [i, row] of rows.entries()) row.append(...(filled[i] ?? []));
}

function arrange(table: Element): void {
  const pieces = [...table.querySelectorAll("tr")].filter((row) => row.parentElement?.closest("table") === table);
  const rows = [...Map.groupBy(pieces, (piece) => piece.ariaRowIndex ?? piece).values()];
  if (rows.length < pieces.length) rows.sort(([a], [b]) => Number(a?.ariaRowIndex) - Number(b?.ariaRowIndex));
  const cells = rows.map((row) => row.flatMap(cellsOf));
  const columns = [...new Set(cells.flat().map(columnOf))].sort((a, b) => a - b);
  const isNumbered = !columns.includes(0);

  for (const piece of pieces) piece.remove();
  const create = (tag: string) => table.ownerDocument.createElement(tag);
  // What is no row, such as a note that there are none, follows the table.
  const rest = create("div");
  rest.append(...[...table.childNodes].filter((node) => node.nodeName !== "CAPTION"));
  table.after(rest);
  for (const row of cells.filter(({ length }) => length)) {
    const inColumns = isNumbered
      ? columns.map((column) => row.find((cell) => columnOf(cell) === column) ?? create("td"))
      : row;
    table.appendChild(create("tr")).append(...inColumns);
  }
}

function cellsOf(row: Element): Element[] {
  const cells = [...row.querySelectorAll("td, th")].filter((cell) => cell.closest("tr") === row);
  if (cells.length || !row.textContent.trim()) return cells;
  const whole = row.ownerDocument.createElement("td");
  whole.append(...row.childNodes);
  return [whole];
}

function columnOf(cell: Element): number {
  return Number(cell.ariaColIndex) || 0;
}
