// What shows a state without any text: a box that can be ticked, or an icon that has a name.

import { isHiddenTwin, matches, nameOf, shownText } from "../../page/kit";

const TOGGLES = 'input:is([type=checkbox], [type=radio]), [role="checkbox"], [role="radio"], [role="switch"]';
const PICTURES = ':is(svg, [role="img"]):not(img, [aria-hidden="true"], [aria-hidden="true"] *, [role="img"] *)';
const ICONS_IN_CELL = `${PICTURES}, :is(i, span):is([aria-label], [title]):empty`;

export function tickOf(element: Element): string {
  if (!matches(element, TOGGLES) || isHiddenTwin(element)) return "";
  if (matches(element, '[type=checkbox]:indeterminate, [aria-checked="mixed"]')) return "▣";
  return matches(element, ':checked, [aria-checked="true"]') ? "☑" : "☐";
}

export function iconNameOf(element: Element, inCell: boolean): string {
  const isIcon = matches(element, inCell ? ICONS_IN_CELL : PICTURES) && !shownText(element);
  return isIcon ? nameOf(element, "img") : "";
}
