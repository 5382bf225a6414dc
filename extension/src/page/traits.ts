// What makes an element worth a line besides its role: that it can be clicked, scrolls, or stands in for another.

import { pointedAt } from "../common/channel";
import { own } from "../common/members";
import type { TreeNode } from "../wire.gen";
import { boxOf, matches } from "./dom";
import { askHook } from "./hook";
import { labelsOf } from "./labels";
import { showsOnlyPadding } from "./undrawn";

export const LEAVES = new Set([
  "input",
  "textarea",
  "select",
  "img",
  "iframe",
  "frame",
  "progress",
  "meter",
  "video",
  "audio",
]);
/** A row or card that is clicked as a whole is no taller, and holds no more controls, than this. */
const ROW = { height: 160, controls: 3 };
/** A closed accordion is left with no more padding than this. */
const MAX_PADDING = 64;

const CLICK_ATTRIBUTES = new Set(["onclick", "onmousedown", "tabindex", "draggable"]);

const hasHandler = new WeakSet<Element>();

/** Returns the elements that have gained a handler. */
export function learnHandlers(): Element[] {
  const gained = pointedAt(() => askHook("pointAtClickables", undefined));
  for (const element of gained) hasHandler.add(element);
  return gained;
}

/** A handler on a wrapper of controls is mostly there to hear their events, as on the root of a React app. */
export function isEventDelegate(element: Element, children: TreeNode[]): boolean {
  const controls = controlsIn(children).length;
  if (!controls) return false;
  const isRoot = own(element).parentElement === document.body && !own(element).hasAttribute("onclick");
  return (
    isRoot || controls > ROW.controls || children.every((child) => child.control) || boxOf(element).height > ROW.height
  );
}

export function hasClickHints(element: Element, attributes: string[]): boolean {
  if (hasHandler.has(element)) return true;
  return (
    attributes.some(isClickAttribute) &&
    matches(element, '[onclick]:not(body), [onmousedown], [tabindex="0"]:not([role]), [draggable="true"]')
  );
}

function isClickAttribute(name: string): boolean {
  return CLICK_ATTRIBUTES.has(name);
}

/** As with hidden="until-found", the element has a box but draws nothing in it. */
export function hidesItsContent(style: CSSStyleDeclaration): boolean {
  return style.contentVisibility === "hidden";
}

/** A box within a line is a word of its own, unless spaces are kept: a terminal has written every one that it means. */
export function keepsItsSpaces(display: string, style: CSSStyleDeclaration): boolean {
  return display.startsWith("inline") && style.whiteSpaceCollapse === "preserve";
}

/** Content that is hidden from assistive technology or from input. */
export function barrierOf(element: Element): string {
  if (own(element).hasAttribute("inert")) return "inert";
  return own(element).getAttribute("aria-hidden") === "true" ? "aria-hidden" : "";
}

export function scrollingOf(
  element: Element,
  style: CSSStyleDeclaration,
  tag: string,
): "" | "scrollable" | "collapsed" {
  const { overflow } = style;
  if (overflow === "visible" || tag === "html" || LEAVES.has(tag) || !(element instanceof HTMLElement)) return "";
  const [across = "", down = across] = overflow.split(" ");
  const self = own(element);
  const { clientHeight, clientWidth } = self;
  const isShut = (!clientHeight && down !== "visible") || (!clientWidth && across !== "visible");
  if (isShut) return tag === "body" || /^(contents|inline)$/.test(style.display) ? "" : "collapsed";
  if (scrolls(down) && self.scrollHeight - clientHeight > 1) return "scrollable";
  if (scrolls(across) && self.scrollWidth - clientWidth > 1) return "scrollable";
  const mayBeShut =
    (down !== "visible" && clientHeight <= MAX_PADDING && self.scrollHeight > clientHeight) ||
    (across !== "visible" && clientWidth <= MAX_PADDING && self.scrollWidth > clientWidth);
  return mayBeShut && showsOnlyPadding(element) ? "collapsed" : "";
}

function scrolls(overflow: string): boolean {
  return overflow === "auto" || overflow === "scroll";
}

/** Only overflow-x: clip leaves the other axis visible. It is not looked for on an element without attributes. */
export function clipsItsContent(style: CSSStyleDeclaration, display: string, hasAttributes: boolean): boolean {
  return display !== "inline" && (style.overflowY !== "visible" || (hasAttributes && style.overflowX === "clip"));
}

/** A checkbox is often hidden and drawn by its label, which then takes its place. */
export function hiddenControlOf(label: Element): Element | undefined {
  const { control } = label as HTMLLabelElement;
  const isDrawnByLabel = control && matches(control, "input:is([type=checkbox], [type=radio], [type=file])");
  return control && isDrawnByLabel && !control.checkVisibility({ visibilityProperty: true }) ? control : undefined;
}

export function namesItsControl(label: Element): boolean {
  const { control } = label as HTMLLabelElement;
  if (!control || matches(control, "[aria-label], [aria-labelledby]")) return false;
  return labelsOf(control).length > 0 && (control.checkVisibility() || !!hiddenControlOf(label));
}

export function controlsIn(nodes: TreeNode[]): TreeNode[] {
  return nodes.flatMap((node) => (node.control ? node : controlsIn(node.children ?? [])));
}
