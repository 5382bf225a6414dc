// The cells of an HTML table or an ARIA grid, gathered over as many looks as its scrolling takes.

import { allElements, boxOf, lineage, matches } from "../../page/kit";
import type { Cell, Table } from "../../wire.gen";
import { cellOf, distinct, isLive, isShown } from "./cells";
import type { Gatherer } from "./scrolling";

export const TABLES = 'table, [role="table"], [role="grid"], [role="treegrid"]';
const ROWS = 'tr, [role="row"]';
const CELLS = 'td, th, [role="cell"], [role="gridcell"], [role="columnheader"], [role="rowheader"]';
/** No page means a span beyond this. */
const MAX_SPAN = 200;

type Part = "head" | "body" | "foot";

interface Row {
  part: Part;
  /** By column, counted from 0. */
  cells: (Cell | undefined)[];
}

export function rowsOf(table: Element): Element[] {
  return within(table, ROWS, TABLES);
}

/** The matches inside an element that no other of its kind lies between. */
function within(outer: Element, selector: string, kind: string): Element[] {
  const belongs = (element: Element) =>
    lineage(element).find((at) => at !== element && (at === outer || matches(at, kind))) === outer;
  return [...allElements(outer)].filter((element) => matches(element, selector) && belongs(element));
}

export class Grid implements Gatherer {
  /** By aria-rowindex, or else by the row's distance from the top. */
  private readonly rows = new Map<number, Row>();

  constructor(private readonly table: Element) {}

  get size(): number {
    return this.rows.size;
  }

  items(): Element[] {
    return rowsOf(this.table).filter(isShown);
  }

  lacksColumns(): boolean {
    return Number(this.table.ariaColCount) > this.columns().length;
  }

  collect(placeOf?: (row: Element) => number): void {
    const elements = this.items();
    const isNumbered = elements.every((row) => row.ariaRowIndex);
    // A grid may place its rows by style, in any order. The rows of a table lie as they are written.
    const isPlaced = isLive(this.table) && !(this.table instanceof HTMLTableElement);
    const keyOf = (row: Element, index: number) => {
      if (isNumbered) return Number(row.ariaRowIndex);
      if (placeOf) return isHeading(row) ? index - elements.length - 1e9 : placeOf(row);
      return isPlaced ? Math.round(boxOf(row).top) : index;
    };
    const look = new Map<number, Row>();
    const rows = elements.map((element, index) => {
      const key = keyOf(element, index);
      const row = look.get(key) ?? { part: partOf(element), cells: [] };
      look.set(key, row);
      return row;
    });
    for (const [index, element] of elements.entries()) fill(element, rows, index, elements);
    for (const [key, row] of look) {
      // Another look may have shown other columns of the row.
      const earlier = this.rows.get(key)?.cells ?? [];
      this.rows.set(key, { ...row, cells: Object.assign(earlier, row.cells) });
    }
  }

  toTable(): Table {
    const all = [...this.rows].sort(([a], [b]) => a - b).map(([, row]) => row);
    const columns = this.columns();
    const firstOfBody = all.findIndex(({ part }) => part !== "head");
    const head = firstOfBody < 0 ? all : all.slice(0, firstOfBody);
    const headingOf = (column: number) =>
      [...new Set(head.map(({ cells }) => cells[column]?.text).filter(Boolean))].join(" / ");
    const cellsOf = (part: Part) =>
      all
        .filter((row) => row.part === part && row.cells.some((cell) => cell?.text))
        .map(({ cells }) => columns.map((column) => cells[column] ?? { text: "" }));
    return { columns: distinct(columns.map(headingOf)), rows: cellsOf("body"), footer: cellsOf("foot") };
  }

  whatIsMissing(): string | undefined {
    const [rows, columns] = [Number(this.table.ariaRowCount), Number(this.table.ariaColCount)];
    if (rows < 0) return "it does not know how many rows it has, so there may be more";
    if (rows > this.rows.size) return `it says that it has ${rows} rows with its headings, and shows ${this.rows.size}`;
    const shown = this.columns().length;
    return columns > shown ? `it says that it has ${columns} columns, and shows ${shown}` : undefined;
  }

  private columns(): number[] {
    const used = new Set<number>();
    for (const { cells } of this.rows.values()) for (const column of Object.keys(cells)) used.add(Number(column));
    return [...used].sort((a, b) => a - b);
  }
}

/** A cell that spans several rows or columns stands in each of them. */
function fill(element: Element, rows: Row[], index: number, elements: Element[]): void {
  const { cells } = rows[index] as Row;
  let column = 0;
  for (const source of within(element, CELLS, ROWS)) {
    if (isLive(source) && !source.checkVisibility() && !isShown(source)) continue;
    if (source.ariaColIndex) column = Number(source.ariaColIndex) - 1;
    else while (cells[column]) column++;
    const { colSpan = 1, rowSpan = 1 } = source as Partial<HTMLTableCellElement>;
    const width = Math.min(Number(source.ariaColSpan) || colSpan, MAX_SPAN);
    const height = Number(source.ariaRowSpan) || rowSpan || elements.length;
    const cell = cellOf(source);
    for (
      let below = index;
      below < index + height && elements[below]?.parentElement === element.parentElement;
      below++
    ) {
      for (let across = column; across < column + width; across++) (rows[below] as Row).cells[across] = cell;
    }
    column += width;
  }
}

function partOf(row: Element): Part {
  if (row.parentElement?.localName === "tfoot") return "foot";
  return isHeading(row) ? "head" : "body";
}

/** The corner above a column of row headings is often an empty td. */
function isHeading(row: Element): boolean {
  if (row.parentElement?.localName === "thead") return true;
  const cells = within(row, CELLS, ROWS).filter((cell) => cell.textContent.trim());
  const isForColumn = (cell: Element) =>
    matches(cell, 'th:not([scope^="row"], [role="rowheader"]), [role="columnheader"]');
  const spansTable = cells.length === 1 && !!row.previousElementSibling && !matches(cells[0] as Element, "[role]");
  return cells.length > 0 && cells.every(isForColumn) && !spansTable;
}
