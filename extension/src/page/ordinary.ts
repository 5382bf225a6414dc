// An element is ordinary if its lines follow from its markup, the few styles that are read here, and ordinary children.
// A snapshot reads those styles again, and keeps the lines if they are the same. It reads every other element anew.

import { editContextOf } from "./editContext";
import { labelsOf } from "./labels";
import { mayBeMoved } from "./stowed";
import { clipsItsContent, hidesItsContent } from "./traits";

/** These have no state but their attributes. */
const TAGS = new Set(
  `a abbr article aside b blockquote br button cite code dd div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 header
  hr i kbd main mark nav p pre section small span strong sub sup td th time tr u`.split(/\s+/),
);
/** These can give an element a name or a value that its own markup does not hold. */
const UNUSUAL_ATTRIBUTES = new Set(["aria-labelledby", "contenteditable", "role"]);

/** An element's styles as a walk found them. The cursor is empty where it made no difference. */
export interface Styled {
  element: Element;
  tag: string;
  style: CSSStyleDeclaration;
  attributes: string[];
  isLikelyMoved: boolean;
  display: string;
  ownCursor: string;
}

export function mayBeOrdinary(element: Element, tag: string, attributes: string[]): boolean {
  return TAGS.has(tag) && !attributes.some(isUnusual) && !hasOutsideState(element, tag);
}

export function isStillOrdinary(styled: Styled): boolean {
  const { element, tag, style, attributes, display, ownCursor } = styled;
  if (style.display !== display || (ownCursor && style.cursor !== ownCursor)) return false;
  if (clipsItsContent(style, display, attributes.length > 0) || hidesItsContent(style)) return false;
  return !mayBeMoved(element, style, attributes, styled.isLikelyMoved) && !hasOutsideState(element, tag);
}

function isUnusual(attribute: string): boolean {
  return UNUSUAL_ATTRIBUTES.has(attribute);
}

/** An element gains or loses these without any mutation in it. */
function hasOutsideState(element: Element, tag: string): boolean {
  return !!editContextOf(element) || (tag === "button" && labelsOf(element, tag).length > 0);
}
