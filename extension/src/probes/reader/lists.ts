// The numbers of a list's items. https://html.spec.whatwg.org/multipage/grouping-content.html#ordinal-value

import { formatted, styleOf } from "../../page/kit";

/** The attribute that holds an item's number as it is drawn. */
export const MARKER = "data-offstage-marker";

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
      item.setAttribute(MARKER, formatted(number, style) || String(number));
      next = number + (list.reversed ? -1 : 1);
    }
  }
}
