// What a cell holds. It may be in the page, or in a document that was only parsed and so has no layout.

import { emojiOf, matches, shownText, showsAnything, squash, toldValueOf } from "../../page/kit";
import type { Cell } from "../../wire.gen";
import { wordlessIn } from "../reader/wordless";

const FIELDS =
  'input:not([type=hidden], [type=button], [type=submit]), select, textarea, [role="checkbox"], [role="switch"]';
const BOXES = '[type=checkbox], [type=radio], [role="checkbox"], [role="switch"]';

export function isLive(element: Element): boolean {
  return element.ownerDocument === document;
}

export function isShown(element: Element): boolean {
  return !isLive(element) || showsAnything(element);
}

export function cellOf(element: Element): Cell {
  const written = textBesideFields(element);
  const values = fieldsIn(element).map((field) => shownValue(field, !!written));
  const read = squash([written, ...values, ...emojiIn(element)].join(" ")) || pictureName(element);
  const text = squash(`${read} ${wordlessIn(element, read)}`);
  const link = element.closest("a[href]") ?? element.querySelector("a[href]");
  return { text, link: link instanceof HTMLAnchorElement && /^https?:/.test(link.href) ? link.href : undefined };
}

/** A field among the headings selects or filters the rows. Only in the first row may its value be a column's name. */
export function headingIn(element: Element, isFirstRow: boolean): string {
  const [written, fields] = [textBesideFields(element), fieldsIn(element)];
  if (written || !fields.length) return written || pictureName(element) || wordlessIn(element, "");
  const naming = fields.filter((field) => isFirstRow && !matches(field, BOXES));
  return squash(naming.map((field) => shownValue(field, false)).join(" "));
}

function emojiIn(element: Element): string[] {
  return [...element.querySelectorAll("img")].filter(isDrawn).flatMap(emojiOf);
}

function fieldsIn(element: Element): Element[] {
  return [...element.querySelectorAll(FIELDS)].filter(isDrawn);
}

function isDrawn(element: Element): boolean {
  return !isLive(element) || element.checkVisibility();
}

/** A select's text is all of its options. */
function textBesideFields(element: Element): string {
  const selects = [...element.querySelectorAll("select")].filter(isDrawn);
  return squash(selects.reduce((text, select) => text.replace(textIn(select), " "), textIn(element)));
}

export function textIn(element: Element): string {
  if (isLive(element)) return shownText(element);
  const copy = element.cloneNode(true) as Element;
  for (const block of copy.querySelectorAll("br, p, div, li, td, th")) block.before(" ");
  return squash(copy.textContent);
}

/** Beside text, a box only selects the row, and a field under aria-hidden only backs the widget with that text. */
function shownValue(field: Element, isBesideText: boolean): string {
  if (isBesideText && matches(field, `${BOXES}, [aria-hidden="true"]`)) return "";
  if (matches(field, BOXES)) return String(matches(field, ':checked, [aria-checked="true"]'));
  return toldValueOf(field);
}

function pictureName(element: Element): string {
  const named = matches(element, "img")
    ? element
    : [...element.querySelectorAll("img[alt], [aria-label], [title]")].find(isDrawn);
  return squash(named?.getAttribute("alt") ?? named?.ariaLabel ?? named?.getAttribute("title") ?? "");
}

/** Gives every column a name of its own. */
export function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((given, i) => {
    const base = given || `Column ${i + 1}`;
    let name = base;
    for (let n = 2; taken.has(name); n++) name = `${base} ${n}`;
    taken.add(name);
    return name;
  });
}
