// The text that a style puts before or after an element's content.

import { counterText } from "./counters";
import { styleOf } from "./dom";
import { unescaped } from "./selectorText";

export type Side = "::marker" | "::before" | "::after";

/** A string, a function with its arguments, or the slash before the alternative text. Chrome has resolved attr(). */
const TOKEN = /"((?:[^"\\]|\\.)*)"|([\w-]+)\(((?:"(?:[^"\\]|\\.)*"|[^)])*)\)|\//g;
/** Icon fonts draw characters from the private use areas. */
const GLYPHS = /\p{Co}/gu;
/** These draw a letter or a word, such as "settings", as one picture. */
const ICON_FONT = /^[^,]*(icon|symbols|awesome|seti)/i;
const WORD = /\p{L}/u;

export function isIconFont(style: CSSStyleDeclaration): boolean {
  return ICON_FONT.test(style.fontFamily);
}

export function withoutGlyphs(text: string): string {
  return text.replace(GLYPHS, "");
}

/** The text before an element's content. A list item's marker counts if it has words, and is no mere bullet or number. */
export function leadingText(element: Element): string {
  const marker = element instanceof HTMLLIElement ? generatedText(element, "::marker") : "";
  const isWorded = WORD.test(marker) && styleOf(element).display.includes("list-item");
  return (isWorded ? marker : "") + generatedText(element, "::before");
}

/** Returns the text as it is drawn, or the alternative that is given for it. An icon or a hidden copy gives none. */
export function generatedText(element: Element, side: Side): string {
  const style = styleOf(element, side);
  const content = side === "::marker" && style.content === "normal" ? styleOf(element).listStyleType : style.content;
  if (content === "none" || content === '""') return "";
  let text = "";
  let isAlternative = false;
  for (const [token, string, name, argumentList = ""] of content.matchAll(TOKEN)) {
    if (token === "/") [text, isAlternative] = ["", true];
    else if (string !== undefined) text += unescaped(string);
    else if (name === "counter" || name === "counters") text += counterText(element, side, name, argumentList);
  }
  text = withoutGlyphs(text);
  if (!text) return "";
  const { display, visibility, opacity } = style;
  if (display === "none" || visibility !== "visible" || opacity === "0") return "";
  if (!isAlternative && isIconFont(style)) return "";
  return isAlternative || display !== "inline" ? ` ${text} ` : text;
}
