// What an element draws, in the order that it is drawn. Snapshots, names, targets and browser_read all begin here.

import { own } from "../common/members";
import { childrenOf, shadowOf, shownChildrenOf } from "./dom";
import { formulaOf } from "./formulas";
import { generatedText, leadingText } from "./generated";
import { mayGenerate, surveyRoot } from "./generators";
import { inDrawnOrder } from "./order";

export type Part = Element | string;

const { ELEMENT_NODE, TEXT_NODE, CDATA_SECTION_NODE } = Node;
/** Their content is never drawn, although their display is not none. */
const UNDRAWN_IN_SVG = new Set("title desc defs style script metadata symbol clipPath mask pattern marker".split(" "));
/** Chrome draws something else in place of their content, and they have no pseudo-elements. */
const REPLACED = new Set("input textarea select img iframe frame embed progress meter video audio br".split(" "));

/** Whether an element that is not display: none still draws nothing. */
export function isNeverDrawn(element: Element, tag: string): boolean {
  if (tag === "noscript") return !element.checkVisibility();
  return UNDRAWN_IN_SVG.has(tag) && element instanceof SVGElement;
}

/** Returns the element's text and child elements, with the text that a style adds. */
export function partsOf(element: Element, tag: string): Part[] {
  const parts = writtenPartsOf(element, tag);
  if (mayGenerate(element, tag)) addGenerated(parts, element, tag);
  return parts;
}

/** Returns the text that it added. */
export function addGenerated(parts: Part[], element: Element, tag: string): string {
  if (REPLACED.has(tag)) return "";
  const [before, after] = [leadingText(element), generatedText(element, "::after")];
  if (before) parts.unshift(before);
  if (after) parts.push(after);
  return before + after;
}

/** partsOf without generated text. */
export function writtenPartsOf(element: Element, tag: string): Part[] {
  if (REPLACED.has(tag) || (tag === "object" && (element as HTMLObjectElement).contentWindow)) return [];
  if (tag === "use" && element instanceof SVGUseElement) return textsUsedBy(element);
  const formula = tag === "math" ? formulaOf(element) : undefined;
  if (formula) return [formula];
  const shadow = shadowOf(element, tag);
  if (shadow) surveyRoot(shadow);
  if (tag === "details") return partsAmong(shownChildrenOf(element, tag));
  if (shadow || tag === "slot") return partsAmong(childrenOf(element, tag));
  // Most elements hold only text, which this reads without making an object for each text node.
  const self = own(element);
  if (!self.firstElementChild) {
    const text = self.textContent;
    return text ? [text] : [];
  }
  const parts: Part[] = [];
  for (let child: Node | null = self.firstChild; child; child = own(child).nextSibling) addPart(parts, child);
  return inDrawnOrder(parts);
}

/** Chrome draws a copy of the original, in a shadow tree that it shows to nobody. */
function textsUsedBy(use: SVGUseElement): string[] {
  const address = use.href.baseVal;
  const original = address.startsWith("#") && (use.getRootNode() as Document).getElementById(address.slice(1));
  if (!(original instanceof SVGElement)) return [];
  const texts = original.localName === "text" ? [original] : [...original.querySelectorAll("text")];
  return texts.map(({ textContent }) => ` ${textContent} `);
}

function partsAmong(nodes: Node[]): Part[] {
  const parts: Part[] = [];
  for (const node of nodes) addPart(parts, node);
  return inDrawnOrder(parts);
}

function addPart(parts: Part[], node: Node): void {
  const type = own(node).nodeType;
  if (type === ELEMENT_NODE) parts.push(node as Element);
  else if (type === TEXT_NODE || type === CDATA_SECTION_NODE) parts.push((node as Text).data);
}

/** What a traversal does on its way. enter returns the element's state, or nothing to leave the element out. */
export interface Traversal<State> {
  enter(element: Element, outer: State): State | undefined;
  text(text: string, state: State): void;
  leave?(state: State, outer: State): void;
}

/** Goes through all that an element draws. It keeps its own stack, since a page can nest deeper than a call stack. */
export function traverse<State extends { parts: Part[] }>(top: State, traversal: Traversal<State>): void {
  const outers: State[] = [];
  const positions: number[] = [];
  let state = top;
  let position = 0;
  while (true) {
    const part = state.parts[position++];
    if (typeof part === "string") {
      traversal.text(part, state);
    } else if (part) {
      const inner = traversal.enter(part, state);
      if (!inner) continue;
      outers.push(state);
      positions.push(position);
      state = inner;
      position = 0;
    } else {
      const outer = outers.pop();
      if (!outer) return;
      traversal.leave?.(state, outer);
      state = outer;
      position = positions.pop() ?? 0;
    }
  }
}
