// MathML says by its layout what a line of text must say by signs. Without them, a half would read as 12.

import { matches, squash, styleOf } from "./dom";

const MAX_DEPTH = 50;
const TARGETS = "a, button, input, select, textarea, [onclick], [tabindex]";
const ONE_TERM = /^([\d.,]+|\p{L}+|.|\([^()]*\))$/u;
const ENDS_TERM = /[\p{L}\d)]$/u;
const BEGINS_TERM = /^[\p{L}\d(]/u;
/** Their text ends or begins with a part that must not run into its neighbour. */
const LAID_OUT = "mfrac, msup, msub, msubsup, mover, munder, munderover, msqrt, mroot";

/** Returns a formula as one line, unless it holds something to act on, which must stay an element. */
export function formulaOf(math: Element): string | undefined {
  return math instanceof MathMLElement && !math.querySelector(TARGETS) ? lineOf(math, 0) : undefined;
}

function lineOf(element: Element, depth: number): string {
  if (depth > MAX_DEPTH || !element.firstElementChild || matches(element, "mi, mn, mo, ms, mtext"))
    return squash(element.textContent.replace(/[\u2061-\u2064]/g, ""));
  const children = [...element.children].filter(isDrawn);
  const texts = children.map((child) => lineOf(child, depth + 1));
  const [first = "", second = "", third = ""] = texts.map(asTerm);
  switch (element.localName) {
    case "mfrac":
      // Without its bar it is a binomial coefficient.
      return Number.parseFloat(element.getAttribute("linethickness") ?? "") === 0
        ? texts.join(", ")
        : `${first}/${second}`;
    case "msup":
    case "mover":
      return `${first}^${second}`;
    case "msub":
    case "munder":
      return `${first}_${second}`;
    case "msubsup":
    case "munderover":
      return `${first}_${second}^${third}`;
    case "msqrt":
      return `√${asTerm(inARow(children, texts))}`;
    case "mroot":
      return `${first}^(1/${second})`;
    case "mtable":
      return texts.join("; ");
    case "mtr":
    case "mmultiscripts":
      return texts.filter(Boolean).join(", ");
    default:
      return inARow(children, texts);
  }
}

function isDrawn(element: Element): boolean {
  const { display, visibility } = styleOf(element);
  return display !== "none" && visibility === "visible";
}

function asTerm(text: string): string {
  return !text || ONE_TERM.test(text) ? text : `(${text})`;
}

/** A space keeps a whole number from its fraction, and words from what is beside them. */
function inARow(children: Element[], texts: string[]): string {
  let line = "";
  let wasApart = false;
  for (const [i, child] of children.entries()) {
    const text = texts[i];
    if (!text) continue;
    const isApart = matches(child, `${LAID_OUT}, mtext`) || !!child.querySelector(LAID_OUT);
    const areNumbers = /\d$/.test(line) && /^\d/.test(text);
    const wouldJoin = (isApart || wasApart) && ENDS_TERM.test(line) && BEGINS_TERM.test(text);
    line += areNumbers || wouldJoin ? ` ${text}` : text;
    wasApart = isApart;
  }
  return line;
}
