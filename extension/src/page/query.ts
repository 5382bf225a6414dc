// Finds the elements that a target names.

import { Fault } from "../common/fault";
import type { Matches, Selector } from "../wire.gen";
import { allInside, narrowsScope, selectDeep } from "./css";
import { isHiddenTwin } from "./decoration";
import { describe, describeField, isDisabled } from "./describe";
import { allElements, isVisible, lineage, showsAnything, squash } from "./dom";
import { isSink } from "./editors";
import { withoutGlyphs } from "./generated";
import { surveySheets } from "./generators";
import { nameOf } from "./names";
import { elementOf } from "./refs";
import { CONTROLS, isEditor, roleOf } from "./roles";
import { withoutStrikes } from "./seams";
import { isStroked } from "./shapes";
import { canBeSeen } from "./sight";
import { normalise, shownText, textEnd, textOf } from "./text";
import { whereaboutsOf, whereaboutsOfFrame } from "./whereabouts";

const MAX_LISTED = 8;
const MAX_COMPARED = 200;

interface Found {
  found: Element[];
  loose?: boolean;
}

const NARROWINGS = { seen: canBeSeen, enabled: (element: Element) => !isDisabled(element), disabled: isDisabled };

export function query(selector: Selector): Matches {
  // A frame with a PDF holds only the shell of Chrome's viewer.
  const isShell = window !== top && document.contentType === "application/pdf" && !selector.ref;
  const { found: all, loose }: Found = isShell ? { found: [] } : search(selector);
  const found = selector.only ? all.filter(NARROWINGS[selector.only]) : all;
  const visible = found.length > MAX_COMPARED ? found : found.filter(isShown);
  const listed = [...new Set([...visible, ...found])].slice(0, MAX_LISTED);
  const inFrame = window === top ? undefined : listed.map(whereaboutsOfFrame);
  const whereabouts = found.length > 1 ? whereaboutsOf(listed, found.slice(0, MAX_COMPARED)) : inFrame;
  const elements = listed.map((element) => describeField(element));
  return { elements, total: found.length, visible: visible.length, loose, whereabouts };
}

/** A sought text may or may not hold what a style adds, such as the colon after a label. */
export function hasText(text: string): boolean {
  const root = document.documentElement;
  return !!root && readings().some((withGenerated) => textEnd(shownText(root, withGenerated), text) >= 0);
}

function readings(): boolean[] {
  return surveySheets() ? [false, true] : [false];
}

export function search(selector: Selector): Found {
  const matched = searchLink(selector);
  return selector.inner ? searchOn(selector.inner, matched) : matched;
}

/** A match that only contains the sought name is still a loose one after it has been narrowed. */
function searchOn(link: Selector, { found, loose }: Found): Found {
  const matched = { ...searchLink(link, found), ...(narrowsScope(link.css ?? "") && { loose }) };
  return link.inner ? searchOn(link.inner, matched) : matched;
}

/** Searches inside each of the scopes or, without any given, the whole document. */
function searchLink({ ref, css = "", text, exact, role, name, mayBePattern }: Selector, scopes?: Element[]): Found {
  if (ref) return { found: [elementOf(ref)] };
  const pattern = mayBePattern ? patternOf(text || name || "") : undefined;
  if (text) {
    const roots = scopes ?? [document.documentElement].filter(Boolean);
    const written = byText(text, roots, exact);
    return pattern && !written.found.length ? byPattern(pattern, roots) : written;
  }
  if (role) return byRole(role, name, pattern, scopes ? [...new Set(scopes.flatMap(allInside))] : [...allElements()]);
  try {
    return { found: scopes ? [...new Set(scopes.flatMap((scope) => selectDeep(css, scope)))] : selectDeep(css) };
  } catch {
    const forms = 'a ref (e12), a CSS selector, role=button[name="Sign in"] or text=Sign in';
    throw new Fault("BAD_ARGS", `${JSON.stringify(css)} is not a valid selector. A target is ${forms}.`);
  }
}

/** An option of a closed select and a checkbox drawn by its label have no box, yet the person sees them. */
function isShown(element: Element): boolean {
  const drawnBy = element instanceof HTMLOptionElement ? element.closest("select") : null;
  return (
    showsAnything(drawnBy ?? element) ||
    isSink(element) ||
    isStroked(element) ||
    (element instanceof HTMLInputElement && [...(element.labels ?? [])].some(isVisible))
  );
}

function byRole(role: string, name: string | undefined, pattern: RegExp | undefined, among: Element[]): Found {
  const all = among.filter((element) => roleOf(element) === role && isShown(element) && !isHiddenTwin(element));
  if (name === undefined) return { found: all };
  // A recorded flow has the accessible name, which may hold more than a snapshot shows.
  const named = all.flatMap((element) =>
    [describe(element).name ?? "", nameOf(element, role)].map((its): [Element, string] => [element, its]),
  );
  const written = bestMatches(
    named.map(([element, its]) => [element, comparable(its)]),
    comparable(name),
  );
  if (written.found.length || !pattern) return { ...written, found: [...new Set(written.found)] };
  return { found: [...new Set(named.filter(([, its]) => pattern.test(its)).map(([element]) => element))] };
}

function comparable(name: string): string {
  return normalise(withoutGlyphs(name).trim() || name);
}

function byText(given: string, roots: Element[], isExact?: boolean): Found {
  const sought = normalise(given);
  const innermost: [Element, string][] = [];
  const visit = (element: Element, text: string) => {
    if (text.length < sought.length || !normalise(text).includes(sought)) return true;
    const counts = !isExact || withoutStrikes(squash(text)) === withoutStrikes(squash(given));
    if (counts && isShown(element)) innermost.push([element, normalise(text)]);
    return false;
  };
  for (const withGenerated of readings()) {
    if (innermost.some(([, text]) => text === sought)) break;
    for (const root of roots) textOf(root, { withGenerated, withTransparent: true, visit });
  }
  const { found, loose } = bestMatches(innermost, sought);
  return { found: [...new Set(found.map(controlAround))], loose };
}

function byPattern(pattern: RegExp, roots: Element[]): Found {
  const innermost: Element[] = [];
  const visit = (element: Element, text: string) => {
    if (!text.trim() || !pattern.test(squash(text))) return true;
    if (isShown(element)) innermost.push(element);
    return false;
  };
  for (const withGenerated of readings()) {
    if (innermost.length) break;
    for (const root of roots) textOf(root, { withGenerated, withTransparent: true, visit });
  }
  return { found: [...new Set(innermost.map(controlAround))] };
}

/** What is no valid regex can still be a text. The flag g would make each test start where the last one ended. */
function patternOf(slashed: string): RegExp | undefined {
  const end = slashed.lastIndexOf("/");
  try {
    return new RegExp(slashed.slice(1, end), slashed.slice(end + 1).replace("g", ""));
  } catch {
    return undefined;
  }
}

/** Those equal to what is sought or, if there are none, those that contain it. */
function bestMatches(candidates: [Element, string][], sought: string): Found {
  const equal = candidates.filter(([, text]) => text === sought);
  const chosen = equal.length ? equal : candidates.filter(([, text]) => text.includes(sought));
  return { found: chosen.map(([element]) => element), loose: !equal.length };
}

/** Text in a button means the button, and a label's text its field. Text in an editor means its own place there. */
function controlAround(element: Element): Element {
  const holder = lineage(element).find((at) => at.localName === "label" || CONTROLS.has(roleOf(at)));
  if (holder && isEditor(holder)) return element;
  return (holder instanceof HTMLLabelElement ? holder.control : holder) ?? element;
}
