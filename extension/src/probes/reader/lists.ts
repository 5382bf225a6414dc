// The markers of a list's items. https://html.spec.whatwg.org/multipage/grouping-content.html#ordinal-value

import { formatted, styleOf } from "../../page/kit";
import { wordsIn } from "./wordless";

/** The attribute that holds what begins an item in Markdown. */
export const MARKER = "data-offstage-marker";
/** The attribute of a marker that the page draws as text, which Markdown would give twice. */
export const DRAWN_MARKER = "data-offstage-drawn-marker";

const BULLET = /^\s*[•◦▪‣]\s*$/;
const TICK = /^\s*[☑☐▣]\s*$/;
const NUMBER = /^\s*(\d[\d.]*|[a-z]|[ivx]+)[.)]\s+$/i;

/** What a type attribute stands for, where no style was computed. */
const STYLES = new Map(Object.entries({ a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }));

/** Gives the copy of a list or an item what its numbers depend on. */
export function noteNumbering(copy: HTMLElement, element: Element): void {
  if (copy instanceof HTMLOListElement) copy.reversed = element.hasAttribute("reversed");
  if (!(copy instanceof HTMLLIElement)) return;
  copy.setAttribute("value", element.getAttribute("value") ?? "");
  copy.style.listStyleType = styleOf(element).listStyleType;
}

/** It must come before Readability, which may drop an item. */
export function numberItems(root: Element): void {
  for (const [list, items] of Map.groupBy(root.querySelectorAll("li"), (item) => item.closest("ol, ul, menu"))) {
    if (!(list instanceof HTMLOListElement)) continue;
    let next = list.reversed && !list.hasAttribute("start") ? items.length : list.start;
    for (const item of items) {
      const number = /\d/.test(item.getAttribute("value") ?? "") ? item.value : next;
      const style = item.style.listStyleType || list.style.listStyleType || STYLES.get(item.type || list.type);
      // A list without markers mostly draws its numbers in another way.
      item.setAttribute(MARKER, `${formatted(number, style) || number}.  `);
      next = number + (list.reversed ? -1 : 1);
    }
  }
  for (const item of root.querySelectorAll("li")) if (item.style.listStyleType === "none") takeDrawnMarker(item);
}

/** In Markdown each would leave a gap in its list. The others keep their numbers. */
export function dropEmptyItems(root: Element): void {
  for (const item of root.querySelectorAll("li")) if (!wordsIn(item)) item.remove();
}

/** An editor such as Quill draws each marker itself, in a box of its own, and keeps bullets in an ol. */
function takeDrawnMarker(item: HTMLLIElement): void {
  const [marker, first] = textsOf(item).take(2);
  if (!marker || first?.parentElement?.closest("li, pre, table") !== item) return;
  const [isTick, isNumber] = [TICK.test(marker.data), NUMBER.test(marker.data)];
  if (!isTick && !isNumber && !BULLET.test(marker.data)) return;
  const drawn = item.ownerDocument.createElement("span");
  drawn.textContent = `${isTick || isNumber ? marker.data.trim() : "-"} `;
  drawn.toggleAttribute(DRAWN_MARKER, !isTick);
  item.setAttribute(MARKER, isNumber ? `${drawn.textContent} ` : "- ");
  marker.remove();
  first.data = first.data.trimStart();
  first.before(drawn);
}

function* textsOf(item: Element): Generator<Text, undefined> {
  const walker = item.ownerDocument.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text instanceof Text; text = walker.nextNode()) if (text.data.trim()) yield text;
}
