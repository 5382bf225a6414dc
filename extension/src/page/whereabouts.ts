// What tells one match of a target from the others, such as the row that it is in.

import { own } from "../common/members";
import type { Whereabouts } from "../wire.gen";
import { boxOf, contains, lineage, matches, parentOf } from "./dom";
import { nameFromContent, shownNameOf } from "./names";
import { roleOf } from "./roles";
import { shownText } from "./text";

const ITEMS = new Set(["row", "listitem", "article", "treeitem", "dialog", "alertdialog"]);
const LANDMARKS = new Set(["banner", "navigation", "main", "complementary", "contentinfo"]);
const ROW = 'tr, [role="row"]';
const TABLE = 'table, [role="table"], [role="grid"], [role="treegrid"]';
const HEADING = 'h1, h2, h3, h4, h5, h6, [role="heading"]';
const MAX_TEXT = 200;
const MAX_SHARED = 40;
/** How many elements before a match are searched for a heading or a caption. */
const MAX_BEFORE = 5;
/** How many ancestors of a match are searched for one that has a heading. */
const MAX_TO_HEADING = 4;

/** Returns the whereabouts of each listed match among all that were found. */
export function whereaboutsOf(listed: Element[], found: Element[]): Whereabouts[] {
  const matchesIn = new Map<Element, number>();
  for (const ancestor of found.flatMap(lineage)) matchesIn.set(ancestor, (matchesIn.get(ancestor) ?? 0) + 1);
  const clues = listed.map((match) => cluesTo(match, matchesIn));
  const first = clues.map((more): Whereabouts => more.next().value ?? { text: "" });
  // A clue that two matches share, such as the row of buttons in each card, tells nothing. Both go on to their next.
  const shared = new Set<string>();
  const chosen: (Whereabouts | undefined)[] = [...first];
  for (let texts = repeatedIn(chosen); texts.length; texts = repeatedIn(chosen)) {
    for (const text of texts) shared.add(text);
    for (const [i, more] of clues.entries()) {
      for (let clue = chosen[i]; clue && shared.has(keyOf(clue)); clue = chosen[i]) chosen[i] = more.next().value;
    }
  }
  const best = listed.map((_, i) => chosen[i] ?? first[i] ?? { text: "" });
  return best.map((clue, i) => ({
    ...clue,
    text: withoutSharedStart(clue.text, best).slice(0, MAX_TEXT),
    column: columnOf(listed[i] as Element, matchesIn),
  }));
}

/** A reply shows only the start of a clue, so that must not be the same as another's. */
function withoutSharedStart(text: string, all: Whereabouts[]): string {
  const sharedWith = ({ text: other }: Whereabouts) => {
    let length = 0;
    while (other !== text && length < text.length && other[length] === text[length]) length++;
    return length;
  };
  const shared = Math.max(...all.map(sharedWith));
  return shared > MAX_SHARED ? `…${text.slice(text.lastIndexOf(" ", shared - MAX_SHARED / 2) + 1)}` : text;
}

/** The headings above a match that shares its row with another. Places count, since cells may span or be placed. */
function columnOf(match: Element, matchesIn: Map<Element, number>): string | undefined {
  const around = lineage(match);
  const [row, table] = [ROW, TABLE].map((selector) => around.find((at) => matches(at, selector)));
  if (!row || !table || row === match || matchesIn.get(row) === 1) return undefined;
  const { left, width } = boxOf(match);
  const middle = left + width / 2;
  // A heading that is alone in its row is that of a section.
  const isAbove = (heading: Element) =>
    !matches(heading, ':only-child, [scope="row"]') &&
    parentOf(heading) !== row &&
    boxOf(heading).left <= middle &&
    middle < boxOf(heading).right;
  const headings = [...table.querySelectorAll('th, [role="columnheader"]')].filter(isAbove);
  const texts = new Set(headings.map(nameFromContent).filter(Boolean));
  return [...texts].join(" / ").slice(0, MAX_TEXT) || undefined;
}

/** What tells a frame's only match from those in other frames. */
export function whereaboutsOfFrame(): Whereabouts {
  const iframe = window.frameElement;
  const text = iframe?.getAttribute("aria-label") || iframe?.getAttribute("title") || document.title || location.host;
  return { role: "iframe", text: text.slice(0, MAX_TEXT) };
}

/** A landmark that holds nothing but the match is known by its role. */
function keyOf({ role = "", text }: Whereabouts): string {
  return text || role;
}

function repeatedIn(clues: (Whereabouts | undefined)[]): string[] {
  const texts = clues.flatMap((clue) => (clue ? keyOf(clue) : []));
  return texts.filter((text, i) => texts.indexOf(text) !== i);
}

/** Yields what may tell the match apart, the best first. */
function* cluesTo(match: Element, matchesIn: Map<Element, number>): Generator<Whereabouts, undefined> {
  // These are the match and those of its ancestors that hold no other.
  const alone = lineage(match).filter((ancestor) => matchesIn.get(ancestor) === 1);
  const ownTexts = [shownText(match), shownNameOf(match, roleOf(match))];
  const holders = alone.slice(1).map((element) => ({ element, role: roleOf(element) }));
  const items = holders.filter(({ role }) => ITEMS.has(role));
  // A card is known by its heading, unless something nearer to the match has a name.
  const titled = holders
    .slice(0, MAX_TO_HEADING)
    .filter(({ element, role }) => (role && shownNameOf(element, role)) || hasHeadingBeside(element, match));
  const clueOf = (role: string, text: string): Whereabouts[] =>
    text && !ownTexts.includes(text) ? [{ role: role || "generic", text }] : [];
  for (const { element, role } of [...items, ...titled, ...holders]) {
    yield* clueOf(role, (role && shownNameOf(element, role)) || shownText(element, true));
  }
  for (const { element, role } of [...items, ...holders]) yield* clueOf(role, nameFromContent(element));
  for (const { role } of holders) if (LANDMARKS.has(role)) yield { role, text: "" };
  const before = textBefore(alone.at(-1) ?? match, matchesIn);
  if (before.text) yield before;
}

function hasHeadingBeside(holder: Element, match: Element): boolean {
  return [...own(holder).querySelectorAll(HEADING)].some((heading) => !contains(match, heading) && shownText(heading));
}

function textBefore(outermost: Element, matchesIn: Map<Element, number>): Whereabouts {
  const texts: string[] = [];
  let node = own(outermost).previousSibling;
  for (; node && texts.length < MAX_BEFORE && !matchesIn.has(node as Element); node = own(node).previousSibling) {
    const text = node instanceof Element ? shownText(node, true) : node instanceof Text && node.data.trim();
    if (text) texts.unshift(text);
    if (text && node instanceof Element && roleOf(node) === "heading") break;
  }
  // Two matches in one row are told from those of other rows by that row.
  const row = texts.length ? undefined : lineage(parentOf(outermost)).find((at) => ITEMS.has(roleOf(at)));
  if (row) return { role: roleOf(row), text: shownText(row, true) };
  return { text: texts.join(" ") };
}
