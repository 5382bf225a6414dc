// Where an element lies among its neighbours. Its styles decide that on the page, but in a copy only its tag does.

import { keepsItsSpaces } from "../../page/kit";

const PHRASING = new Set(
  `a abbr b bdi bdo big cite code data dfn em font i ins kbd mark nobr output q samp small strong sub sup time tt u
  var`.split(/\s+/),
);

/** A box sets its children side by side. If it is itself a part of a line, so are they. */
export type Flow = "row" | "row in a line";

/** A word is set apart from its neighbours by spaces, and a block has lines of its own. */
export type Placing = "inline" | "word" | "block";

/** Whether the libraries take an element with this tag for a part of a line. */
export function isPhrasing(tag: string): boolean {
  return PHRASING.has(tag);
}

export function flowOf(style: CSSStyleDeclaration): Flow | undefined {
  const { display } = style;
  if (!display.endsWith("flex") || !style.flexDirection.startsWith("row")) return undefined;
  return display === "flex" ? "row" : "row in a line";
}

/** Chrome computes a block's display for every item of a flex box, and for whatever floats. */
export function placingOf(tag: string, style: CSSStyleDeclaration, around: Flow | undefined): Placing {
  const { display } = style;
  if (display.startsWith("inline-")) return keepsItsSpaces(display, style) ? "inline" : "word";
  if (display === "inline" || display === "contents") return "inline";
  const isBesideOthers = isPhrasing(tag)
    ? !!around || style.float !== "none"
    : tag === "span" && around === "row in a line";
  return isBesideOthers && style.whiteSpaceCollapse !== "preserve" ? "word" : "block";
}
