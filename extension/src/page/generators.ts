// Which elements may have generated text. Asking Chrome for a pseudo-element's style costs more than all else that a
// walk reads of an element, so the style sheets are read once, and only the elements that they point at are asked.
// The same reading gathers the rules that strike text out.

import { own } from "../common/members";
import { knownRoots, matches, selectKnown, styleOf } from "./dom";
import { keyOf, splitOutside } from "./selectorText";

const PSEUDO = /::(marker|before|after)/;
/** Finds a value of content that is more than spaces, quotation marks and an icon font's glyphs. */
const WITH_TEXT = /(attr|var|counters?)\(|(^|\s)"[\p{Co}\s]*[^\p{Co}\s"]/u;
const MAY_STRIKE = /line-through|var\(/;
/** What these match cannot be told from the element alone. */
const SCOPED = /:host|::slotted|::part|:scope|&/;
/** Its sheets cannot be read, are on a great many pages, and only declare fonts. */
const FONT_SERVICE = "https://fonts.googleapis.com/";
/** Stands for a rule whose selector cannot be read or matched. */
const ANY_STYLED = "[class], [id], [part]";

/** Enough of a sheet to tell that it has not changed since it was read. */
interface Reading {
  length: number;
  first?: CSSRule;
  imports: CSSImportRule[];
  /** The rules of each block, such as @media, with their number. */
  blocks: Map<CSSRuleList, number>;
}

const readings = new WeakMap<CSSStyleSheet, Reading>();
// These only grow, since asking an element in vain does no harm.
const keys = new Set<string>();
/** Those that have no key. */
const selectors = new Set<string>();
let unkeyed = "";
/** A sheet is from another origin, or has a rule that may apply anywhere. */
let hasOpaqueSheet = false;
const strikingSelectors = new Set(['[style*="text-decoration" i]']);
const byClassName = new Map<string, boolean>();
/** The roots whose sheets have been looked over in this task. */
const surveyed = new Set<Document | ShadowRoot>();

/** Looks over the sheets of every known root. The number that it returns rises when more elements may have text. */
export function surveySheets(): number {
  for (const root of knownRoots()) surveyRoot(root);
  return keys.size + selectors.size + Number(hasOpaqueSheet);
}

export function surveyRoot(root: Document | ShadowRoot): void {
  if (surveyed.has(root)) return;
  if (!surveyed.size) queueMicrotask(() => surveyed.clear());
  surveyed.add(root);
  for (const sheet of root.styleSheets) surveySheet(sheet);
  for (const sheet of root.adoptedStyleSheets) surveySheet(sheet);
}

export function surveyedRoots(): ReadonlySet<Document | ShadowRoot> {
  if (!surveyed.size) surveySheets();
  return surveyed;
}

/** Matches every element that a style may strike out. */
export function strikingSelector(): string {
  return `:is(${[...strikingSelectors].join()})`;
}

/** Whether a rule may give the element generated text, now or in another state of the page. */
export function mayGenerate(element: Element, tag: string, attributes?: string[]): boolean {
  if (!hasOpaqueSheet && !surveyed.size) surveySheets();
  if (hasOpaqueSheet) return true;
  // A list's marker can be given as text, and is inherited.
  if (tag === "li" && styleOf(element).listStyleType.startsWith('"')) return true;
  if (!keys.size && !selectors.size) return false;
  if (keys.has(tag)) return true;
  const self = own(element);
  for (const name of attributes ?? self.getAttributeNames()) {
    if (keys.has(`[${name}`) || (name === "id" && keys.has(`#${self.id}`))) return true;
    if (name === "class" && hasKeyClass(self.getAttribute(name) ?? "")) return true;
  }
  return !!unkeyed && matches(element, unkeyed);
}

/** The elements that a rule without a key matches now, which a change far from them can bring about. */
export function matchedWithoutKey(): Element[] {
  return unkeyed ? selectKnown(unkeyed) : [];
}

/** Whether mayGenerate says yes to every element. */
export function isAnywhere(): boolean {
  return hasOpaqueSheet;
}

function hasKeyClass(className: string): boolean {
  let has = byClassName.get(className);
  if (has === undefined) {
    has = className.split(/\s+/).some((name) => keys.has(`.${name}`));
    byClassName.set(className, has);
  }
  return has;
}

function surveySheet(sheet: CSSStyleSheet): void {
  let reading = readings.get(sheet);
  const rules = rulesOf(sheet);
  if (!reading || reading.length !== rules.length || reading.first !== rules[0] || hasChangedBlock(reading)) {
    reading = { length: rules.length, first: rules[0], imports: [], blocks: new Map() };
    readings.set(sheet, reading);
    readRules(rules, reading);
    unkeyed = selectors.size ? `:is(${[...selectors].join()})` : "";
    byClassName.clear();
  }
  for (const { styleSheet } of reading.imports) if (styleSheet) surveySheet(styleSheet);
}

function hasChangedBlock({ blocks }: Reading): boolean {
  return blocks.entries().some(([rules, length]) => rules.length !== length);
}

function rulesOf(sheet: CSSStyleSheet): ArrayLike<CSSRule> {
  try {
    return sheet.cssRules;
  } catch {
    if (sheet.href?.startsWith(FONT_SERVICE)) return [];
    hasOpaqueSheet = true;
    strikingSelectors.add(ANY_STYLED);
    return [];
  }
}

/** outer is the selector of the rule that these are nested in. */
function readRules(rules: ArrayLike<CSSRule>, into: Reading, outer?: string): void {
  for (let i = 0; i < rules.length; i++) {
    const rule = rules[i];
    if (rule instanceof CSSImportRule) into.imports.push(rule);
    if (rule instanceof CSSStyleRule) {
      const selector = outer ? nested(rule.selectorText, outer) : rule.selectorText;
      readDeclarations(selector, rule);
      if (rule.cssRules.length) readRules(rule.cssRules, into, selector);
    } else if (rule instanceof CSSNestedDeclarations) {
      readDeclarations(outer ?? "", rule);
    } else if (rule instanceof CSSGroupingRule) {
      into.blocks.set(rule.cssRules, rule.cssRules.length);
      readRules(rule.cssRules, into, outer);
    }
  }
}

function nested(selector: string, outer: string): string {
  return selector.replace(/(?<!\\)&/g, () => (splitOutside(outer, /,/).length > 1 ? `:is(${outer})` : outer));
}

function readDeclarations(selectorList: string, rule: { style: CSSStyleDeclaration }): void {
  // A shorthand that uses a custom property leaves its parts empty.
  if (MAY_STRIKE.test(rule.style.textDecorationLine || rule.style.textDecoration))
    strikingSelectors.add(SCOPED.test(selectorList) ? ANY_STYLED : selectorList);
  if (!PSEUDO.test(selectorList) || !WITH_TEXT.test(rule.style.content)) return;
  for (const selector of splitOutside(selectorList, /,/)) {
    const at = selector.search(PSEUDO);
    if (at < 0) continue;
    const host = selector.slice(0, at).replace(/(^|[\s>+~])$/, "$1*");
    const key = host.includes("::") ? undefined : keyOf(host);
    if (key) keys.add(key);
    else if (SCOPED.test(host)) hasOpaqueSheet = true;
    else selectors.add(host);
  }
}
