// What a table's cell shows without words: the value of a bar, or an icon that has no name.

import { gaugeOf, guessName, ICONS } from "../../page/kit";

const BARS = 'progress, meter, [role="progressbar"], [role="meter"], [role="slider"]';

/** The attribute of what is added to the copy of a cell for these. */
export const ADDED = "data-offstage-added";

/** The text of a copy, with that of its first picture that has any. */
export function wordsIn(copy: Element): string {
  return (copy.textContent + (copy.querySelector('img[alt]:not([alt=""])')?.getAttribute("alt") ?? "")).trim();
}

/** Returns what the cell adds to the text that was read from it. A number in that text mostly is the bar's value. */
export function wordlessIn(cell: Element, text: string): string {
  if (!cell.firstElementChild || /\d/.test(text)) return "";
  const values = drawnIn(cell, BARS)
    .map(valueOnScale)
    .filter((value) => !text.includes(value));
  // The icon of an empty field is not its value.
  if (values.length || text.trim() || drawnIn(cell, "input, select, textarea").length) return values.join(" ");
  const icons = drawnIn(cell, ICONS);
  const names = icons
    .filter((icon) => !icons.some((outer) => outer !== icon && outer.contains(icon)))
    .map((icon) => {
      const control = icon.closest("a, button");
      return guessName(control && cell.contains(control) ? control : icon);
    });
  // The stars of a rating may differ only in colour, so their number would mislead.
  return [...new Set(names)].join(" ").trim();
}

/** A document that was only parsed has no styles to hide anything. */
function drawnIn(cell: Element, selector: string): Element[] {
  const all = [...cell.querySelectorAll(selector)];
  if (cell.ownerDocument !== document) return all;
  return all.filter((element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
}

function valueOnScale(bar: Element): string {
  const { value, scale } = gaugeOf(bar);
  if (!scale) return value;
  return scale.min ? `${value} (${scale.min} to ${scale.max})` : `${value} of ${scale.max}`;
}
