// Repeated cards as rows. Their columns are the parts that lie at the same place in each.

import { allElements, boxOf, matches, squash } from "../../page/kit";
import type { Cell, Table } from "../../wire.gen";
import { cellOf, distinct, isShown, textIn } from "./cells";
import type { Gatherer } from "./scrolling";

const FEWEST_CARDS = 3;
const AROUND_CONTENT = 'nav, [role="navigation"], [role="menu"], select, svg, body > header, body > footer';
/** A class that names what something is, as "price" and "card__due-date" do, and "mt-2" and "text-muted" do not. */
const MEANINGFUL =
  /^(?!(text|font|flex|grid|items|justify|rounded|border|block|inline|truncate|col|btn|css)\b)[a-z]{3,}([-_]+[a-z]{2,})*$/i;
/** How many cards are looked at to judge a list. */
const SAMPLE = 5;

export interface CardList {
  container: Element;
  kind: string;
}

interface Field {
  name: string;
  cell: Cell;
}

/** The list with the most to say. Unless it was targeted, it must have a few cards of several parts. */
export function findCards(scope: Element, isTargeted: boolean): CardList | undefined {
  let best: { list: CardList; score: number } | undefined;
  for (const container of [scope, ...allElements(scope)]) {
    if (container.childElementCount < (isTargeted ? 1 : FEWEST_CARDS)) continue;
    if (!isTargeted && container.closest(AROUND_CONTENT)) continue;
    for (const [kind, cards] of Map.groupBy(container.children, kindOf)) {
      const fewest = isTargeted ? 2 - Number(container === scope && container.childElementCount === 1) : FEWEST_CARDS;
      if (cards.length < fewest) continue;
      const sample = cards.slice(0, SAMPLE).filter(isShown).map(fieldsOf);
      const shared = [...(sample[0]?.keys() ?? [])].filter(
        (place) => sample.filter((fields) => fields.has(place)).length > sample.length / 2,
      );
      const score =
        shared.length >= (isTargeted ? 1 : 2) ? cards.length * cards.length * Math.min(shared.length, 4) : 0;
      if (score > (best?.score ?? 0)) best = { list: { container, kind }, score };
    }
  }
  return best?.list;
}

export function cardsOf({ container, kind }: CardList): Gatherer & { toTable(): Table } {
  const rows = new Map<number, Map<string, Field>>();
  const items = () => [...container.children].filter((card) => kindOf(card) === kind && isShown(card));
  return {
    get size() {
      return rows.size;
    },
    items,
    lacksColumns: () => false,
    collect(placeOf) {
      for (const [index, card] of items().entries()) {
        // Cards may lie side by side.
        rows.set(placeOf ? placeOf(card) + Math.round(boxOf(card).left) / 1e5 : index, fieldsOf(card));
      }
    },
    toTable() {
      const cards = [...rows]
        .sort(([a], [b]) => a - b)
        .map(([, fields]) => fields)
        .filter(({ size }) => size);
      const names = new Map(cards.flatMap((fields) => [...fields].map(([place, { name }]) => [place, name])));
      const cellsOf = (fields: Map<string, Field>) =>
        [...names.keys()].map((place) => fields.get(place)?.cell ?? { text: "" });
      return { columns: distinct([...names.values()]), rows: cards.map(cellsOf), footer: [] };
    },
  };
}

/** Later classes mostly tell a state, such as "selected". */
function kindOf(element: Element): string {
  return `${element.localName}.${element.classList[0] ?? ""}`;
}

/** Each element with words of its own, by its place in the card. */
function fieldsOf(card: Element): Map<string, Field> {
  const fields = new Map<string, Field>();
  const visit = (element: Element, path: string) => {
    if (matches(element, "script, style, dt") || !isShown(element)) return;
    const term =
      matches(element, "dd") && element.previousElementSibling?.localName === "dt"
        ? textIn(element.previousElementSibling)
        : "";
    const hasWords = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (!hasWords && !term && !matches(element, "h1, h2, h3, h4, h5, h6")) {
      for (const child of element.children) visit(child, `${path}>${kindOf(child)}`);
      return;
    }
    let place = term || path;
    while (fields.has(place)) place += "+";
    fields.set(place, { name: term.replace(/:$/, "") || nameOf(element, card), cell: cellOf(element) });
  };
  visit(card, "");
  return fields;
}

function nameOf(element: Element, card: Element): string {
  const given = element.getAttribute("itemprop") ?? element.getAttribute("data-label");
  if (given) return squash(given);
  const className = element === card ? undefined : [...element.classList].find((name) => MEANINGFUL.test(name));
  if (className) return className.split("__").at(-1) ?? className;
  if (matches(element, "h1, h2, h3, h4, h5, h6")) return "title";
  return { a: "link", button: "button", time: "time" }[element.localName] ?? "text";
}
