// What a style says within a line and its bare text would lose: that two numbers are drawn apart, or one is struck out.

import { lineage, matches, styleOf } from "./dom";
import { hasLineThrough } from "./strikes";

const BEGINS_NUMBER = /^[\d\p{Sc}]/u;
const ENDS_NUMBER = /[\d\p{Sc}]$/u;
/** A space is about this wide. A highlighted match is padded by less. */
const SPACE_PX = 4;
const STRUCK = /~~(\S.*?)~~/g;

/** Hears the pieces of a line in their order. It reads a style only where two numbers would meet. */
export class Seams {
  private last = "";
  private holder?: Element;

  /** Returns what belongs between the last piece and this one: nothing, a space, or ^ before a raised number. */
  before(text: string, holder: Element): string {
    if (!text) return "";
    const { last, holder: lastHolder } = this;
    this.last = text;
    this.holder = holder;
    if (!lastHolder || lastHolder === holder) return "";
    if (holder instanceof SVGTSpanElement && matches(holder, "[y], [x][dy]")) return " ";
    return ENDS_NUMBER.test(last.slice(-1)) && BEGINS_NUMBER.test(text)
      ? betweenNumbers(last, lastHolder, text, holder)
      : "";
  }

  /** The next piece is set apart already. */
  break(): void {
    this.holder = undefined;
  }
}

function betweenNumbers(last: string, lastHolder: Element, text: string, holder: Element): string {
  const [from, to] = [lineage(lastHolder), lineage(holder)];
  const [left, entered] = [from.filter((at) => !to.includes(at)), to.filter((at) => !from.includes(at))];
  if ([...left, ...entered].some((at) => hasLineThrough(styleOf(at)))) return " ";
  if (/\d$/.test(last) && /^\d/.test(text)) {
    if (entered.some(isRaised)) return "^";
    if (styleOf(lastHolder).fontSize !== styleOf(holder).fontSize) return " ";
  }
  // A currency sign by itself belongs to the number beside it.
  const areNumbers = /\d/.test(last.slice(-2)) && /\d/.test(text.slice(0, 2));
  return areNumbers && roomAt("end", left) + roomAt("start", entered) >= SPACE_PX ? " " : "";
}

/** Marks the text as Markdown does. */
export function struck(text: string): string {
  return text.replace(/\S(.*\S)?/s, "~~$&~~");
}

export function withoutStrikes(text: string): string {
  return text.includes("~~") ? text.replace(STRUCK, "$1") : text;
}

/** Many style sheets raise a sup by its position instead. */
function isRaised(element: Element): boolean {
  return matches(element, "sup") || styleOf(element).verticalAlign === "super";
}

function roomAt(side: "start" | "end", elements: Element[]): number {
  const widths = elements.flatMap((element) =>
    ["margin", "padding"].map((kind) => styleOf(element).getPropertyValue(`${kind}-inline-${side}`)),
  );
  return widths.reduce((sum, width) => sum + (Number.parseFloat(width) || 0), 0);
}
