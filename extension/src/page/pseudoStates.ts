// Controls that a style shows only under the pointer or with the focus. :hover answers only to a real pointer, and
// :focus only in a window that has the focus. So the page's rules for them are repeated in a sheet of our own, with the
// element's place in the tree in the pseudo-class's stead. The DOM stays as it is.

import { own } from "../common/members";
import { contains } from "./dom";
import { tabState } from "./hook";
import { forgetWalk } from "./walkCache";

const HOVER = /(?<!\\):hover(?![\w-])/g;
const HOVER_AND_FOCUS = /(?<!\\):(hover|focus|focus-within|focus-visible)(?![\w-])/g;
/** A rule that sets none of these only changes how something looks. */
const REVEALING =
  /[{;] (display|visibility|opacity|position|inset|left|right|top|bottom|transform|translate|scale|clip|clip-path|pointer-events|(max-)?(width|height)):/;

/** A copy of such a rule would go on applying under a real pointer, and cannot undo the original. */
const NEGATED = /:not\([^)]*:(hover|focus)/;

type Root = Document | ShadowRoot;

let pretence: { element: Element; root: Root; sheet: CSSStyleSheet; css: string; isPointedAt?: boolean } | undefined;

export function pretendHover(element: Element): void {
  pretend(element, HOVER);
  followPointer(element);
}

/** Answers whether any rule now applies that did not. */
export function pretendHoverAndFocus(element: Element): boolean {
  return pretend(element, HOVER_AND_FOCUS);
}

/** Near the element, the pointer is probably on its way into the menu that it opened. */
export function followPointer(target: Element): void {
  const from = pretence?.element;
  if (!from) return;
  if (!contains(own(from).parentElement ?? from, target)) stopPretending();
  else if (!contains(from, target)) pretend(target, HOVER);
  if (pretence) pretence.isPointedAt = true;
}

/** What the pointer rests on stays shown after the call, as a menu must for the next one. */
export function stopPretendingUnlessPointedAt(): void {
  if (!pretence?.isPointedAt || tabState?.advanced) stopPretending();
}

export function stopPretending(): void {
  if (!pretence) return;
  const { root, sheet } = pretence;
  root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  pretence = undefined;
  forgetWalk();
}

function pretend(element: Element, pseudoClasses: RegExp): boolean {
  const root = own(element).getRootNode() as Root;
  const paths = pathsTo(element);
  const sheets = [...root.styleSheets, ...root.adoptedStyleSheets].filter((sheet) => sheet !== pretence?.sheet);
  // :nth-child(n) matches anything, and weighs as much as the pseudo-class that it replaces.
  const css = sheets
    .map(revealingRulesOf)
    .join("")
    .replace(pseudoClasses, (_, name) => {
      const isOwnState = name === "focus" || name === "focus-visible";
      return `:where(${isOwnState ? paths.at(-1) : paths.join()}):nth-child(n)`;
    });
  if (css === (pretence?.css ?? "")) return false;
  stopPretending();
  if (!css) return false;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  pretence = { element, root, sheet, css };
  forgetWalk();
  return true;
}

/** A selector for each element from the top of the tree down to this one. */
function pathsTo(element: Element): string[] {
  const parent = own(element).parentElement;
  if (!parent && own(element).getRootNode() === document) return [":root"];
  const above = parent ? pathsTo(parent) : [":host"];
  let place = 1;
  for (let before = own(element).previousElementSibling; before; before = own(before).previousElementSibling) place++;
  return [...above, `${above.at(-1)}>:nth-child(${place})`];
}

function revealingRulesOf(sheet: CSSStyleSheet): string {
  if (sheet.disabled || (sheet.media.length && !matchMedia(sheet.media.mediaText).matches)) return "";
  try {
    return revealingRulesAmong(sheet.cssRules);
  } catch {
    return ""; // A sheet from another origin cannot be read.
  }
}

function revealingRulesAmong(rules: CSSRuleList): string {
  let found = "";
  for (const rule of rules) {
    if (rule instanceof CSSImportRule && rule.styleSheet) found += revealingRulesOf(rule.styleSheet);
    const { cssText } = rule;
    if (cssText.search(HOVER_AND_FOCUS) < 0) continue;
    if (rule instanceof CSSStyleRule) found += REVEALING.test(cssText) && !NEGATED.test(cssText) ? cssText : "";
    else if (rule instanceof CSSGroupingRule)
      found += `${cssText.split("{", 1)[0]}{${revealingRulesAmong(rule.cssRules)}}`;
  }
  return found;
}
