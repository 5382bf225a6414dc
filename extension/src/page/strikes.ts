// What is struck out, such as an old price or a task that is done. The style sheets say where to look, so a walk reads
// no style for it.

import { own } from "../common/members";
import { childrenOf, uncountedStyleOf } from "./dom";
import { strikingSelector, surveyedRoots } from "./generators";
import type { Part } from "./parts";

const struckByStyle = new Set<Element>();
/** The roots that have been searched in this task. */
const searched = new Set<Document | ShadowRoot>();

export function isStruck(element: Element, tag: string, parts: Part[]): boolean {
  return tag === "del" || tag === "s" || tag === "strike" || (parts.length > 0 && struckElements().has(element));
}

/** The elements whose text a style strikes out. The set is valid until the end of this task. */
export function struckElements(): ReadonlySet<Element> {
  const roots = surveyedRoots();
  if (searched.size !== roots.size) search(roots);
  return struckByStyle;
}

export function hasLineThrough(style: CSSStyleDeclaration): boolean {
  return style.textDecorationLine.includes("line-through");
}

function search(roots: ReadonlySet<Document | ShadowRoot>): void {
  if (!searched.size)
    queueMicrotask(() => {
      searched.clear();
      struckByStyle.clear();
    });
  const selector = strikingSelector();
  for (const root of roots) {
    if (searched.has(root)) continue;
    searched.add(root);
    for (const element of root.querySelectorAll(selector)) {
      if (own(element).checkVisibility() && hasLineThrough(uncountedStyleOf(element))) addLinesOf(element);
    }
  }
}

/** A row or a list is struck out in each of its blocks. https://drafts.csswg.org/css-text-decor/#line-decoration */
function addLinesOf(element: Element): void {
  const children = childrenOf(element);
  const inner = children.filter((child) => child instanceof Element);
  const hasText = children.some((child) => child instanceof Text && child.data.trim());
  if (hasText || inner.every((child) => uncountedStyleOf(child).display.startsWith("inline")))
    struckByStyle.add(element);
  else for (const child of inner) if (!/absolute|fixed/.test(uncountedStyleOf(child).position)) addLinesOf(child);
}
