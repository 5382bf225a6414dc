// The cells of an HTML table or an ARIA grid, gathered over as many looks as its scrolling takes.

import { boxOf } from "../../page/kit";
import type { Cell, Table } from "../../wire.gen";
import { cellOf, distinct, headingIn, isLive, isShown } from "./cells";
import { cellsOf, isHeading, rowsOf } from "./rows";
import type { Gatherer } from "./scrolling";

/** No page means a span beyond this. */
const MAX_SPAN = 200;

type Part = "head" | "body" | "foot";

interface Row {
  part: Part;
  /** By column, counted from 0. */
  cells: (Cell | undefined)[];
}

export class Grid implements Gatherer {
  /** By aria-rowindex, or else by the row's distance from the top. */
  private readonly rows = new Map<number, Row>();

  constructor(
    private readonly table: Element,
    private readonly rowsNow = () => rowsOf(table),
  ) {}

  get size(): number {
    return this.rows.size;
  }

  items(): Element[] {
    return this.rowsNow().filter(isShown);
  }

  lacksColumns(): boolean {
    return Number(this.table.ariaColCount) > this.columns().length;
  }

  collect(placeOf?: (row: Element) => number): void {
    const elements = this.items();
    const isNumbered = elements.every((row) => row.ariaRowIndex);
    // A grid may place its rows by style, in any order. The rows of a table come in the order in which they are drawn.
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
    const firstOfBody = all.findIndex(({ part }) => part !== "head");
    const head = firstOfBody < 0 ? all : all.slice(0, firstOfBody);
    const headingOf = (column: number) =>
      [...new Set(head.map(({ cells }) => cells[column]?.text).filter(Boolean))].join(" / ");
    const columns = this.columns();
    // Headings that stand apart from their rows end in an empty cell above the scrollbar.
    const last = columns.at(-1) ?? 0;
    if (firstOfBody > 0 && !headingOf(last) && all.slice(firstOfBody).every(({ cells }) => !cells[last])) columns.pop();
    const repeats = ({ cells }: Row) =>
      head.some((heading) => cells.every((cell, column) => cell?.text === heading.cells[column]?.text));
    // Further down, a row of headings that says something new is a total or the title of a group.
    const shownIn = (row: Row) => (row.part === "head" && !repeats(row) ? "body" : row.part);
    const rowsIn = (part: Part) =>
      all
        .filter((row) => shownIn(row) === part && row.cells.some((cell) => cell?.text))
        .map(({ cells }) => columns.map((column) => cells[column] ?? { text: "" }));
    return { columns: distinct(columns.map(headingOf)), rows: rowsIn("body"), footer: rowsIn("foot") };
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
  const { cells, part } = rows[index] as Row;
  let column = 0;
  for (const source of cellsOf(element)) {
    if (source.ariaColIndex) column = Number(source.ariaColIndex) - 1;
    else while (cells[column]) column++;
    const { colSpan = 1, rowSpan = 1 } = source as Partial<HTMLTableCellElement>;
    const width = Math.min(Number(source.ariaColSpan) || colSpan, MAX_SPAN);
    const height = Number(source.ariaRowSpan) || rowSpan || elements.length;
    const cell = part === "head" ? { text: headingIn(source, index === 0) } : cellOf(source);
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
