// A cell that spans rows or columns is written only once, which would put the cells after it under the wrong headings.

/** What is longer than this lays out a page, and is no value to repeat in each row. */
export const MAX_REPEATED = 100;

/**
 * Returns the rows with a stand-in at each place that another cell covers. sourceOf gives the element of a cell that
 * may span. standIn is given the cell if the place lies right below it.
 */
export function withSpansFilled<Cell>(
  rows: Cell[][],
  sourceOf: (cell: Cell) => Element | undefined,
  standIn: (above?: Cell) => Cell,
): Cell[][] {
  if (!rows.some((row) => row.some(sourceOf))) return rows;
  const covered = rows.map(() => new Map<number, Cell | undefined>());
  return rows.map((row, index) => {
    const filled: Cell[] = [];
    const here = covered[index];
    for (const cell of row) {
      while (here?.has(filled.length)) filled.push(standIn(here.get(filled.length)));
      const source = sourceOf(cell);
      if (source instanceof HTMLTableCellElement) {
        for (const [down, places] of covered.slice(index, index + heightOf(source)).entries()) {
          for (let across = 0; across < source.colSpan; across++)
            places.set(filled.length + across, down && !across ? cell : undefined);
        }
      }
      filled.push(cell);
    }
    while (here?.get(filled.length)) filled.push(standIn(here.get(filled.length)));
    return filled;
  });
}

export function maySpan(attributes: string[]): boolean {
  return attributes.includes("rowspan") || attributes.includes("colspan");
}

/** A span ends with its group of rows, which is also what a rowspan of 0 asks for. */
function heightOf({ rowSpan, parentElement }: HTMLTableCellElement): number {
  let height = 1;
  for (let row = parentElement?.nextElementSibling; row && height !== rowSpan; row = row.nextElementSibling)
    if (row.checkVisibility()) height++;
  return height;
}
