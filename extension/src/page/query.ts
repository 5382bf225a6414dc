// Finds the elements that a target names.

import { Fault } from "../common/fault";
import type { Matches, Selector } from "../wire.gen";
import { selectDeep } from "./css";
import { describe } from "./describe";
import { allElements, isVisible, lineage, matches, shownChildrenOf, squash } from "./dom";
import { elementOf } from "./refs";
import { CONTROLS, roleOf } from "./roles";

const MAX_LISTED = 8;
const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;
const WITHOUT_TEXT = new Set(["head", "script", "style", "noscript", "template", "textarea", "title"]);

export function query(selector: Selector): Matches {
  const { found, loose } = search(selector);
  const visible = found.length > 200 ? found : found.filter(isShown);
  const listed = [...new Set([...visible, ...found])].slice(0, MAX_LISTED);
  return { elements: listed.map(describe), total: found.length, visible: visible.length, loose };
}

export function hasText(text: string): boolean {
  return !!document.documentElement && textEnd(shownText(document.documentElement), text) >= 0;
}

export function shownText(element: Element): string {
  return squash(textOf(element));
}

/**
 * Returns the index at which the text ends, or -1. Only whole words match: "Saved" is not in "Unsaved", nor "Item 1" in
 * "Item 10". Text in a script without spaces matches anywhere.
 */
export function textEnd(within: string, text: string, from = 0): number {
  const [shown, sought] = [within.toLowerCase(), normalise(text)];
  const isJoined = (a = "", b = "") => WORD_CHARACTER.test(a) && WORD_CHARACTER.test(b);
  for (let at = shown.indexOf(sought, from); at >= 0; at = shown.indexOf(sought, at + 1)) {
    const end = at + sought.length;
    if (!isJoined(shown[at - 1], sought[0]) && !isJoined(sought.at(-1), shown[end])) return end;
  }
  return -1;
}

export function search({ ref, css, text, role, name }: Selector): { found: Element[]; loose?: boolean } {
  if (ref) return { found: [elementOf(ref)] };
  if (text) return byText(normalise(text));
  if (role) return byRole(role, name);
  try {
    return { found: selectDeep(css ?? "") };
  } catch {
    const forms = 'a ref (e12), a CSS selector, role=button[name="Sign in"] or text=Sign in';
    throw new Fault("BAD_ARGS", `${JSON.stringify(css)} is not a valid selector. A target is ${forms}.`);
  }
}

/** An option of a closed select and a checkbox drawn by its label have no box, yet the person sees them. */
function isShown(element: Element): boolean {
  const drawnBy = element instanceof HTMLOptionElement ? element.closest("select") : null;
  return (
    isVisible(drawnBy ?? element) ||
    (element instanceof HTMLInputElement && [...(element.labels ?? [])].some(isVisible))
  );
}

function byRole(role: string, name: string | undefined): { found: Element[]; loose?: boolean } {
  const all = [...allElements()].filter((element) => roleOf(element) === role && isShown(element));
  if (name === undefined) return { found: all };
  return bestMatches(
    all.map((element) => [element, normalise(describe(element).name ?? "")]),
    normalise(name),
  );
}

function byText(sought: string): { found: Element[]; loose?: boolean } {
  const innermost: [Element, string][] = [];
  if (document.documentElement) {
    let seen = 0;
    const counts: number[] = [];
    textOf(document.documentElement, {
      enter: () => counts.push(seen),
      leave(element, text) {
        const hasMatchInside = counts.pop() !== seen;
        if (hasMatchInside || text.length < sought.length || !normalise(text).includes(sought)) return;
        seen++;
        if (isShown(element)) innermost.push([element, normalise(text)]);
      },
    });
  }
  const { found, loose } = bestMatches(innermost, sought);
  return { found: [...new Set(found.map(controlAround))], loose };
}

/** Those equal to what is sought or, if there are none, those that contain it. */
function bestMatches(candidates: [Element, string][], sought: string): { found: Element[]; loose?: boolean } {
  const equal = candidates.filter(([, text]) => text === sought);
  const chosen = equal.length ? equal : candidates.filter(([, text]) => text.includes(sought));
  return { found: chosen.map(([element]) => element), loose: !equal.length };
}

/** Text in a button means the button, and a label's text its field. */
function controlAround(element: Element): Element {
  const holder = lineage(element).find((at) => at.localName === "label" || CONTROLS.has(roleOf(at)));
  return (holder instanceof HTMLLabelElement ? holder.control : holder) ?? element;
}

interface Visitor {
  enter(): void;
  leave(element: Element, text: string): void;
}

/** The text that an element shows. innerText would stop at shadow roots. */
function textOf(element: Element, visitor?: Visitor): string {
  if (WITHOUT_TEXT.has(element.localName)) return "";
  const { display, visibility, opacity, overflow } = getComputedStyle(element);
  const isFolded =
    overflow === "hidden" && !/inline|contents/.test(display) && element !== document.body && !element.clientHeight;
  // What is transparent cannot be read, but it can be a target: many controls show only under the pointer.
  if (display === "none" || (!visitor && (opacity === "0" || isFolded))) return "";
  visitor?.enter();
  let text = matches(element, "input:is([type=button], [type=submit], [type=reset])")
    ? (element as HTMLInputElement).value
    : "";
  for (const child of shownChildrenOf(element)) {
    if (child instanceof Element) text += textOf(child, visitor);
    else if (child instanceof Text && visibility === "visible") text += child.data;
  }
  visitor?.leave(element, text);
  return (display === "inline" && element.localName !== "br") || display === "contents" ? text : ` ${text} `;
}

function normalise(text: string): string {
  return squash(text).toLowerCase();
}
