// A name for a control that has none, from the traces that its author left.

import { own } from "../common/members";

/** What may be an icon that has no name. */
export const ICONS = 'svg, i, img:not([alt]), span[class]:empty, [class*="icon" i]';
/** An icon set's prefix, or any prefix that ends in "icon", as in ag-icon-filter and codicon-close. */
const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|ri|ti|ph|pi|lucide|ico|feather|i|[\w-]*icons?)-([a-z][\w-]*)/gi;
/** Classes of icon sets that give a size or style, not a meaning. */
const STYLES = /^(solid|regular|light|brands|fw|xs|sm|md|lg|xl|only|button|btn|wrapper|left|right|icon)$/i;
const HOLDS_NO_NAME =
  "style, script, textarea, option, [contenteditable], [contenteditable] *, [role=combobox], [role=combobox] *";
const MAX_PARTS = 10;
/** Icon fonts draw characters from the private use areas. */
const GLYPHS = /^[\p{Co}\s]*$/u;

export function isUsable(name: string): boolean {
  return !GLYPHS.test(name);
}

export function guessName(control: Element): string {
  const parts = [control, ...drawnIn(control)].map(own);
  const first = (read: (element: Element) => string | null | undefined) =>
    parts.map(read).find((clue) => clue && isUsable(clue));
  const id = own(control).getAttribute("id") ?? "";
  const clue =
    first((part) => part.getAttribute("aria-label") ?? part.getAttribute("title") ?? part.getAttribute("alt")) ??
    first((part) => part.getAttribute("data-tooltip") ?? part.getAttribute("data-icon")) ??
    first((part) => (part.matches(HOLDS_NO_NAME) || part.childElementCount ? "" : part.textContent.trim())) ??
    first(iconClass) ??
    first((part) => (part.localName === "use" ? (part as SVGUseElement).href.baseVal.split("#")[1] : "")) ??
    first((part) => part.getAttribute("data-testid")) ??
    first((part) => fileName(part.getAttribute("src"))) ??
    (own(control).getAttribute("name") || (/^[a-z][a-z_-]+$/i.test(id) ? id : ""));
  return clue
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[\s_-]+/g, " ")
    .replace(/^icon | icon$/i, "")
    .trim()
    .slice(0, 40);
}

/** What is not drawn, such as the items of a closed menu, says nothing of the control. An svg's title does. */
function drawnIn(control: Element): Element[] {
  const isDrawn = (part: Element) => part.localName === "title" || own(part).checkVisibility();
  return [...own(control).querySelectorAll("*")].slice(0, MAX_PARTS).filter(isDrawn);
}

function iconClass(element: Element): string | undefined {
  const names = [...(element.getAttribute("class") ?? "").matchAll(ICON_CLASS)].map((match) => match[1] ?? "");
  return names.find((name) => !STYLES.test(name));
}

function fileName(src: string | null): string | undefined {
  return src?.startsWith("data:") ? undefined : src?.match(/([\w-]+)\.\w+(?:[?#]|$)/)?.[1];
}
