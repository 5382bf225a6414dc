// A page's text. Tabs set the columns of a table apart, so that an empty cell keeps its place.

import { gapBetween, type Line, linesOf, type Phrase, type Piece, widen } from "./lines";

/** Lines of several phrases that lie within this many ems of each other are rows of one table. */
const ROW_REACH = 6;

export function laidOut(pieces: Piece[]): string {
  // Vertical writing has no rows to find.
  if (pieces.some(({ dir }) => dir === "ttb")) {
    return pieces
      .map(({ str, hasEOL }) => str + (hasEOL ? "\n" : ""))
      .join("")
      .trim();
  }
  return [...Map.groupBy(pieces, turnsOf)].flatMap(([turns, alike]) => textsOf(linesOf(alike, turns))).join("\n");
}

function turnsOf({ transform: [a = 1, b = 0] }: Piece): number {
  return (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4) % 4;
}

function textsOf(lines: Line[]): string[] {
  const texts = lines.map((line) => line.map(({ text }) => text).join("\t"));
  for (const { first, last } of tablesAmong(lines)) {
    const rows = lines.slice(first, last + 1);
    const columns = columnsOf(rows);
    for (const [i, row] of rows.entries()) texts[first + i] = rowText(row, columns);
  }
  return texts;
}

/** A table takes in the lines between its rows, such as the rest of a cell that wraps. */
function tablesAmong(lines: Line[]): { first: number; last: number }[] {
  const tables: { first: number; last: number; y: number }[] = [];
  for (const [i, [{ y, em }, second]] of lines.entries()) {
    if (!second) continue;
    const table = tables.at(-1);
    if (table && Math.abs(y - table.y) < ROW_REACH * em) Object.assign(table, { last: i, y });
    else tables.push({ first: i, last: i, y });
  }
  return tables;
}

/** The fullest row gives the columns, and the widest cells their extent. One that spans two widens neither. */
function columnsOf(rows: Line[]): Phrase[] {
  const [headings = [], ...others] = rows.filter((row) => row.length > 1).sort((a, b) => b.length - a.length);
  const cells = others.flat().sort((a, b) => b.end - b.start - (a.end - a.start));
  const columns = headings.map((heading) => ({ ...heading }));
  // A heading may be centred over cells that are not, and then lies beside them.
  const unfilled = columns.filter(
    (column) => /\p{L}/u.test(column.text) && !cells.some((cell) => overlap(column, cell)),
  );
  for (const cell of cells) {
    const [column, another] = columns.filter((known) => overlap(known, cell));
    if (!column) columns.push({ ...cell });
    else if (!another) widen(column, cell);
  }
  const headed = columns.slice(0, headings.length);
  for (const unheaded of columns.splice(headings.length)) {
    const [nearest] = headed.toSorted((a, b) => gapBetween(a, unheaded) - gapBetween(b, unheaded));
    const index = nearest ? unfilled.indexOf(nearest) : -1;
    if (index < 0) columns.push(unheaded);
    else for (const heading of unfilled.splice(index, 1)) widen(heading, unheaded);
  }
  return columns.sort((a, b) => a.start - b.start);
}

function overlap(a: Phrase, b: Phrase): boolean {
  return gapBetween(a, b) < 0;
}

function rowText(row: Line, columns: Phrase[]): string {
  const cells: string[] = [];
  for (const cell of row) {
    const index = columns.findIndex((column) => overlap(column, cell));
    cells[Math.max(index, cells.length)] = cell.text;
  }
  return cells.join("\t");
}
