// What a cell holds. It may be in the page, or in a document that was only parsed and so has no layout.

import { isSecret, matches, shownText, showsAnything, squash } from "../../page/kit";
import type { Cell } from "../../wire.gen";

const FIELDS =
  'input:not([type=hidden], [type=button], [type=submit]), select, textarea, [role="checkbox"], [role="switch"]';

export function isLive(element: Element): boolean {
  return element.ownerDocument === document;
}

export function isShown(element: Element): boolean {
  return !isLive(element) || showsAnything(element);
}

export function cellOf(element: Element): Cell {
  const fields = [...element.querySelectorAll(FIELDS)].filter((field) => !isLive(field) || field.checkVisibility());
  // A select's text is all of its options.
  const written = fields.some((field) => matches(field, "select")) ? "" : textIn(element);
  const text =
    squash([written, ...fields.map((field) => shownValue(field, !!written))].join(" ")) || pictureName(element);
  const link = element.closest("a[href]") ?? element.querySelector("a[href]");
  return { text, link: link instanceof HTMLAnchorElement && /^https?:/.test(link.href) ? link.href : undefined };
}

export function textIn(element: Element): string {
  if (isLive(element)) return shownText(element);
  const copy = element.cloneNode(true) as Element;
  for (const block of copy.querySelectorAll("br, p, div, li, td, th")) block.before(" ");
  return squash(copy.textContent);
}

/** A box beside text only selects the row. */
function shownValue(field: Element, isBesideText: boolean): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join(", ");
  if (matches(field, '[type=checkbox], [type=radio], [role="checkbox"], [role="switch"]')) {
    return isBesideText ? "" : String(matches(field, ':checked, [aria-checked="true"]'));
  }
  const { value } = field as HTMLInputElement;
  return value && isSecret(field) ? "[redacted]" : value;
}

function pictureName(element: Element): string {
  const named = matches(element, "img") ? element : element.querySelector("img[alt], [aria-label], [title]");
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
