// Finds the table that is meant, and reads it. It is an HTML table, an ARIA grid, or else a run of similar cards.

import {
  allElements,
  contains,
  describe,
  elementOf,
  Fault,
  lineage,
  matches,
  parseSource,
  selectKnown,
} from "../../page/kit";
import type { PageSource, Table } from "../../wire.gen";
import { cardsOf, findCards } from "./cards";
import { isShown } from "./cells";
import { Grid } from "./grid";
import { rowsOf, TABLES } from "./rows";
import { scrollThrough } from "./scrolling";
import { splitAround } from "./split";

const MAX_OTHERS = 5;

export async function readTable(ref: number): Promise<Table> {
  const scope = ref ? elementOf(ref) : undefined;
  const [found, ...others] = scope ? tablesFor(scope) : largestFirst(selectKnown(TABLES));
  if (!found) return readCards(scope ?? selectKnown('main, [role="main"]').find(isShown) ?? document.body, !!scope);
  const split = splitAround(found);
  const table = split?.body ?? found;
  const grid = new Grid(table, split?.rows);
  const unread = await scrollThrough(table, grid);
  const described = others
    .filter((other) => other !== table && other !== split?.head)
    .slice(0, MAX_OTHERS)
    .map(describe);
  return { ...grid.toTable(), element: describe(found), others: described, unread: unread ?? grid.whatIsMissing() };
}

export async function parseTable(source: PageSource): Promise<Table> {
  const { body } = parseSource(source);
  const [table] = largestFirst([...body.querySelectorAll(TABLES)]);
  if (!table) return readCards(body.querySelector("main") ?? body, false);
  const grid = new Grid(table);
  grid.collect();
  return { ...grid.toTable(), unread: grid.whatIsMissing() };
}

async function readCards(scope: Element, isTargeted: boolean): Promise<Table> {
  const list = findCards(scope, isTargeted);
  if (!list) {
    const advice = "Give the list as target, or read it with format markdown.";
    throw new Fault("NOT_FOUND", `there is no table, grid or run of similar items to read as rows. ${advice}`);
  }
  const cards = cardsOf(list);
  if (scope.ownerDocument !== document) {
    cards.collect();
    return cards.toTable();
  }
  const unread = await scrollThrough(list.container, cards);
  return { ...cards.toTable(), element: describe(list.container), unread };
}

/** A target may be the table, something around it, or a row or cell of it. */
function tablesFor(scope: Element): Element[] {
  if (matches(scope, TABLES)) return [scope];
  const inside = largestFirst([...allElements(scope)].filter((element) => matches(element, TABLES)));
  if (inside.length) return inside;
  const isPart = matches(scope, 'thead, tbody, tr, th, td, [role^="row"], [role$="cell"], [role="columnheader"]');
  return isPart
    ? lineage(scope)
        .filter((at) => matches(at, TABLES))
        .slice(0, 1)
    : [];
}

/** A table that only lays out another is left out. */
function largestFirst(all: Element[]): Element[] {
  const shown = all.filter((table) => isShown(table) && !matches(table, '[role="presentation"], [role="none"]'));
  const sizes = new Map(
    shown.map((table) => [table, rowsOf(table).reduce((sum, row) => sum + row.childElementCount, 0)]),
  );
  const sizeOf = (table: Element) => sizes.get(table) ?? 0;
  return shown
    .filter((table) => sizeOf(table) && !shown.some((inner) => sizeOf(inner) > sizeOf(table) && contains(table, inner)))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
}
