// What tells one match of a target from the others, such as the row that it is in.

import type { Whereabouts } from "../wire.gen";
import { lineage, parentOf } from "./dom";
import { own } from "./members";
import { nameOf } from "./names";
import { roleOf } from "./roles";
import { shownText } from "./text";

const ITEMS = new Set(["row", "listitem", "article", "treeitem", "dialog", "alertdialog"]);
const MAX_TEXT = 200;
/** How many elements before a match are searched for a heading or a caption. */
const MAX_BEFORE = 5;

/** Returns the whereabouts of each listed match among all that were found. */
export function whereaboutsOf(listed: Element[], found: Element[]): Whereabouts[] {
  const matchesIn = new Map<Element, number>();
  for (const ancestor of found.flatMap(lineage)) matchesIn.set(ancestor, (matchesIn.get(ancestor) ?? 0) + 1);
  return listed.map((match) => {
    const alone = lineage(match).filter((ancestor) => matchesIn.get(ancestor) === 1);
    return holderOf(match, alone) ?? textBefore(alone.at(-1) ?? match, matchesIn);
  });
}

/** alone are the match and those of its ancestors that hold no other. */
function holderOf(match: Element, alone: Element[]): Whereabouts | undefined {
  const ownText = shownText(match);
  const holders = alone.slice(1).map((element) => ({ element, role: roleOf(element) }));
  const named = holders.filter(({ role }) => role);
  for (const { element, role } of [...named.filter(({ role }) => ITEMS.has(role)), ...holders]) {
    const name = role && nameOf(element, role);
    const text = name || shownText(element, true);
    if (text && text !== ownText) return { role: role || "generic", text: text.slice(0, MAX_TEXT) };
  }
  return undefined;
}

function textBefore(outermost: Element, matchesIn: Map<Element, number>): Whereabouts {
  const texts: string[] = [];
  let node = own(outermost).previousSibling;
  for (; node && texts.length < MAX_BEFORE && !matchesIn.has(node as Element); node = own(node).previousSibling) {
    const text = node instanceof Element ? shownText(node, true) : node instanceof Text && node.data.trim();
    if (text) texts.unshift(text);
  }
  // Two matches in one row are told from those of other rows by that row.
  const row = texts.length ? undefined : lineage(parentOf(outermost)).find((at) => ITEMS.has(roleOf(at)));
  if (row) return { role: roleOf(row), text: shownText(row, true).slice(0, MAX_TEXT) };
  return { text: texts.join(" ").slice(0, MAX_TEXT) };
}
