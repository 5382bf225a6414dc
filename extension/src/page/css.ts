// CSS selectors that pierce shadow roots: "my-card button" finds a button in my-card's shadow tree. They also take
// Playwright's :has-text(), :text(), :text-is() and :visible, our :has-exact-text("Words"), and :focus, which Chrome
// never matches in a hidden tab.

import { own } from "../common/members";
import { allElements, focused, isVisible, matches, shadowOf, squash } from "./dom";
import { isEditor } from "./roles";
import { chainOf, splitOutside, unescaped } from "./selectorText";
import { normalise, shownText } from "./text";

type Test = (element: Element) => boolean;

const OURS = /:(has-text|has-exact-text|text|text-is)\(|:visible(?![\w-])|:focus(?![\w-]*\()/;
const PSEUDO_CLASS = /^([\w-]+)(?:\((.*)\))?$/s;

const shows = (element: Element, words: string) => normalise(shownText(element, true)).includes(normalise(words));
const holdsExactly = (element: Element, words: string) => ownTexts(element).includes(words);
const TEXT_TESTS = new Map<string, (element: Element, words: string) => boolean>([
  ["has-text", shows],
  [
    "text",
    (element, words) => shows(element, words) && ![...own(element).children].some((child) => shows(child, words)),
  ],
  ["text-is", holdsExactly],
  ["has-exact-text", (element, words) => [element, ...allInside(element)].some((inner) => holdsExactly(inner, words))],
]);

/** Searches the document, or only inside scope. Throws, as querySelectorAll does, if the selector is not valid. */
export function selectDeep(selector: string, scope?: Element): Element[] {
  if (scope && narrowsScope(selector)) return [scope].filter(compile(selector.slice(":scope".length)));
  const all = scope ? allInside(scope) : [...allElements()];
  if (OURS.test(selector)) return all.filter(compile(selector, scope));
  const native = [...own(scope ?? document).querySelectorAll(scope ? scoped(selector) : selector)];
  if (![scope, ...all].some((element) => element && shadowOf(element))) return native;
  const [isNative, isDeep] = [new Set(native), compile(selector, scope)];
  return all.filter((element) => isNative.has(element) || (!scope && matches(element, selector)) || isDeep(element));
}

/** Whether the selector tests the scope itself, as :scope:visible does. */
export function narrowsScope(selector: string): boolean {
  return selector.startsWith(":scope:") && splitOutside(selector, /[\s>+~,]/).length === 1;
}

export function allInside(scope: Element): Element[] {
  const shadow = shadowOf(scope);
  return [...(shadow ? allElements(shadow) : []), ...allElements(scope)];
}

/** The runs of text that are directly in an element, which is what Playwright's :text-is() compares. */
export function ownTexts(element: Element): string[] {
  const runs = [""];
  for (const node of own(element).childNodes) {
    if (node instanceof Text) runs[runs.length - 1] += node.data;
    else if (node instanceof Element) runs.push("");
  }
  return runs.map((run) => squash(run).trim()).filter(Boolean);
}

function scoped(selector: string): string {
  return splitOutside(selector, /,/)
    .map((one) => (one.includes(":scope") ? one : `:scope ${one}`))
    .join();
}

/** With a scope, every compound selector must match inside it, and a leading combinator is relative to it. */
function compile(selector: string, scope?: Element): Test {
  const chains = splitOutside(selector, /,/).map((one) => {
    const chain = chainOf(one);
    if (scope && !chain[0]) chain[0] = ":scope";
    else if (scope && chain[0] !== ":scope") chain.unshift(":scope", " ");
    const isScope: Test = (element) => element === (scope ?? document.documentElement);
    return chain.map((link, i) => (i % 2 ? link.trim() : link === ":scope" ? isScope : compileCompound(link)));
  });
  return (element) => chains.some((chain) => matchesChain(element, chain));
}

function compileCompound(compound: string): Test {
  const [simples = "", ...pseudoClasses] = OURS.test(compound) ? splitOutside(compound, /:/) : [compound];
  let native = simples;
  const tests: Test[] = [];
  for (const pseudoClass of pseudoClasses) {
    // A class or an attribute may follow it.
    const [, head = pseudoClass, rest = ""] = /^([\w-]+(?:\(.*\))?)([.#[].*[^)])$/s.exec(pseudoClass) ?? [];
    const test = compilePseudoClass(head);
    native += test ? rest : `:${pseudoClass}`;
    if (test) tests.push(test);
  }
  if (!tests.length || native) matches(document.documentElement, native); // It throws if that is not valid.
  return (element) => (!native || matches(element, native)) && tests.every((test) => test(element));
}

/** Returns nothing for one that Chrome can match. */
function compilePseudoClass(pseudoClass: string): Test | undefined {
  const [, name, argument = ""] = PSEUDO_CLASS.exec(pseudoClass) ?? [];
  if (name === "focus") return hasFocus;
  if (name === "focus-within") return (element) => hasFocus(element) || allInside(element).some(hasFocus);
  if (name === "visible") return isVisible;
  const byText = TEXT_TESTS.get(name ?? "");
  if (byText) {
    const words = squash(unescaped(argument.trim().replace(/^(["'])(.*)\1$/s, "$2")));
    if (!words) throw new SyntaxError(`:${name}() needs words`);
    return (element) => byText(element, words);
  }
  if (!OURS.test(argument)) return undefined;
  if (name === "has") return (element) => reachedFrom(element, argument).some(compile(argument, element));
  const test = compile(argument);
  return name === "not" ? (element) => !test(element) : test;
}

/** What the argument of :has() may match: with + or ~ before it, that includes later siblings and what is in them. */
function reachedFrom(element: Element, argument: string): Element[] {
  const reached = allInside(element);
  if (!splitOutside(argument, /,/).some((one) => /^\s*[+~]/.test(one))) return reached;
  const later: Element[] = [];
  for (let next = own(element).nextElementSibling; next; next = own(next).nextElementSibling) later.push(next);
  return [...reached, ...later.flatMap((sibling) => [sibling, ...allInside(sibling)])];
}

/** Each frame has an active element, but only in one is that more than the body or the way to another frame. */
function hasFocus(element: Element): boolean {
  return (
    element === focused() && !matches(element, "iframe, frame") && (element !== document.body || isEditor(element))
  );
}

/** A chain is compound selectors with the combinators between them. It is matched from its end. */
function matchesChain(element: Element | null | undefined, chain: (Test | string)[]): boolean {
  if (!element || !(chain.at(-1) as Test)(element)) return false;
  if (chain.length === 1) return true;
  const combinator = chain.at(-2);
  const step = (from: Element) =>
    combinator === "+" || combinator === "~" ? own(from).previousElementSibling : parentOrHost(from);
  const rest = chain.slice(0, -2);
  if (combinator === ">" || combinator === "+") return matchesChain(step(element), rest);
  for (let next = step(element); next; next = step(next)) if (matchesChain(next, rest)) return true;
  return false;
}

function parentOrHost(element: Element): Element | null {
  const { parentNode, parentElement } = own(element);
  return parentNode instanceof ShadowRoot ? parentNode.host : parentElement;
}
