// CSS counters, which number lines and steps. Chrome tells no script their values, so they are counted here, and only
// on a page that shows one. https://drafts.csswg.org/css-lists/#auto-numbering

import { own } from "../common/members";
import { childrenOf, type Pseudo, styleOf } from "./dom";
import { mayGenerate } from "./generators";
import { splitOutside, unescaped } from "./selectorText";

interface Counter {
  name: string;
  value: number;
  /** It lasts until the children of the element at this depth end. */
  depth: number;
}

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** The counters in scope at each pseudo-element that shows one, by its style. They hold for one task. */
let counted: Map<CSSStyleDeclaration, Counter[]> | undefined;

/** Takes counter(name, style) or counters(name, separator, style). */
export function counterText(element: Element, side: Pseudo, kind: string, argumentList: string): string {
  if (!counted) {
    counted = countAll();
    queueMicrotask(() => {
      counted = undefined;
    });
  }
  const [name, ...rest] = splitOutside(argumentList, /,/).map((argument) => argument.trim());
  const values = (counted.get(styleOf(element, side)) ?? []).filter((counter) => counter.name === name);
  if (kind === "counter") return formatted(values.at(-1)?.value ?? 0, rest[0]);
  return values.map(({ value }) => formatted(value, rest[1])).join(unescaped(rest[0]?.slice(1, -1) ?? ""));
}

function countAll(): Map<CSSStyleDeclaration, Counter[]> {
  const found = new Map<CSSStyleDeclaration, Counter[]>();
  const inScope: Counter[] = [];
  const pending: [Element, Pseudo, number][] = [[document.documentElement, "", 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [element, pseudo, depth] = next;
    const style = styleOf(element, pseudo);
    if (style.display === "none" || (pseudo && style.content === "none")) continue;
    while ((inScope.at(-1)?.depth ?? 0) > depth) inScope.pop();
    const tag = own(element).localName;
    count(style, pseudo ? "" : tag, depth, inScope);
    if (pseudo) {
      if (style.content.includes("counter")) found.set(style, structuredClone(inScope));
      continue;
    }
    const hasPseudos = mayGenerate(element, tag);
    if (hasPseudos) pending.push([element, "::after", depth + 1]);
    for (const child of childrenOf(element).reverse())
      if (child instanceof Element) pending.push([child, "", depth + 1]);
    if (hasPseudos) pending.push([element, "::before", depth + 1]);
    if (hasPseudos && tag === "li") pending.push([element, "::marker", depth + 1]);
  }
  return found;
}

function count(style: CSSStyleDeclaration, tag: string, depth: number, inScope: Counter[]): void {
  const innermost = (name: string) => inScope.findLast((counter) => counter.name === name);
  const begin = (name: string) => {
    const counter = { name, value: 0, depth };
    inScope.push(counter);
    return counter;
  };
  for (const [name, value] of pairsOf(
    tag === "ol" || tag === "ul" ? `list-item 0 ${style.counterReset}` : style.counterReset,
  )) {
    const sibling = innermost(name);
    (sibling?.depth === depth ? sibling : begin(name)).value = value;
  }
  for (const [name, value] of pairsOf(
    tag === "li" ? `list-item 1 ${style.counterIncrement}` : style.counterIncrement,
  )) {
    (innermost(name) ?? begin(name)).value += value;
  }
  for (const [name, value] of pairsOf(style.counterSet)) (innermost(name) ?? begin(name)).value = value;
}

function pairsOf(list: string): Map<string, number> {
  return new Map([...list.matchAll(/(\S+) (-?\d+)/g)].map(([, name = "", value]) => [name, Number(value)]));
}

export function formatted(value: number, style = "decimal"): string {
  if (style === "none") return "";
  if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
  const [, letterCase, system] = /^(lower|upper)-(alpha|latin|roman)$/.exec(style) ?? [];
  if (!system || value < 1 || value > 3999) return String(value);
  const text = system === "roman" ? roman(value) : alphabetic(value);
  return letterCase === "upper" ? text.toUpperCase() : text;
}

function alphabetic(value: number): string {
  return value ? alphabetic(Math.floor((value - 1) / 26)) + String.fromCharCode(97 + ((value - 1) % 26)) : "";
}

function roman(value: number): string {
  const largest = ROMAN.find(([, worth]) => worth <= value);
  return largest ? largest[0] + roman(value - largest[1]) : "";
}
