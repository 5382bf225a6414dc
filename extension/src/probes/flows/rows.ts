// The row that a control belongs to, as selectors that Playwright can match too. They rest on the row's text and shape,
// so a new row or a renamed class does not change what they match.

import { allInside, canBeSeen, contains, lineage, matches, own, ownTexts, shownText } from "../../page/kit";

const ITEM_TAGS = "li, tr, article";
const ITEM_ROLES = "[role=row], [role=listitem], [role=article], [role=treeitem]";
/** Their text says what can be done to a row, or what a field holds, and not which row it is. */
const NOT_LABELS = "button, [role=button], select, textarea, script, style, time, [contenteditable]";
/** A row's number and its age change by themselves. */
const PASSING = /^\d{1,3}\.?$|\bago$|^just now$|\d:\d\d/i;
const MAX_DEPTH = 8;
const MAX_LABEL = 120;
const MAX_LABELS = 5;
/** What holds more is a part of the page, and no row. */
const MAX_ROW_ELEMENTS = 300;

export function isItem(element: Element): boolean {
  return matches(element, `${ITEM_TAGS}, ${ITEM_ROLES}`);
}

/** The ancestors that may be the control's row: a list's item or table's row if it has one, then the rest, nearest first. */
export function rowsAround(control: Element): Element[] {
  const around = lineage(control)
    .slice(1, MAX_DEPTH + 1)
    .filter((at) => !matches(at, "html, body") && allInside(at).length <= MAX_ROW_ELEMENTS);
  const item = around.find(isItem);
  return item ? [item, ...around.filter((at) => at !== item)] : around;
}

/** The texts that may tell a row from others, a heading's first. The control's own are left out. */
export function labelsIn(row: Element, control?: Element): string[] {
  const isLabel = (element: Element) =>
    canBeSeen(element) && !own(element).closest(NOT_LABELS) && !(control && contains(control, element));
  const holders = [row, ...allInside(row)].filter(isLabel);
  const headings = holders.filter((element) => own(element).closest("h1, h2, h3, h4, h5, h6, th"));
  const whole = shownText(row);
  const inOrder = holders.flatMap(ownTexts).sort((a, b) => whole.indexOf(a) - whole.indexOf(b));
  const texts = [...new Set([...headings.flatMap(ownTexts), ...inOrder])].filter(
    (text) => text.length <= MAX_LABEL && /[\p{L}\p{N}]/u.test(text),
  );
  const lasting = texts.filter((text) => !PASSING.test(text));
  return (lasting.length ? lasting : texts).slice(0, MAX_LABELS);
}

/** Selectors for the row, by its first text and then by that and one more. */
export function rowSelectors(row: Element, control: Element): string[] {
  const [first, ...others] = labelsIn(row, control).map(hasExactText);
  if (!first) return [];
  return ["", ...others].flatMap((other) => kindsOf(row, control).map((kind) => kind + first + other));
}

export function hasExactText(text: string): string {
  return `:has-exact-text(${quoted(text)})`;
}

export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** The list around a plain row has the row's text too, but it holds the control at another depth. */
function kindsOf(row: Element, control: Element): string[] {
  const tag = CSS.escape(own(row).localName);
  if (isItem(row)) {
    const kind = matches(row, ITEM_TAGS) ? tag : `[role=${own(row).getAttribute("role")}]`;
    return [kind, `${kind}:not(:has(${kind}))`];
  }
  const between = "* > ".repeat(lineage(control).indexOf(row) - 1);
  return [`${tag}:has(> ${between}${CSS.escape(own(control).localName)})`];
}
