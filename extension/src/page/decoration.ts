// What a page hides from assistive technology is often what it draws for the eye: an editor's lines, a terminal's rows.
// It is also where the page keeps its measuring copies and spare slides, so such text counts only if it can be seen.

import { own } from "../common/members";
import type { TreeNode } from "../wire.gen";
import { clippingOf, portOf } from "./clipping";
import { boxOf, matches, overlap, styleOf } from "./dom";
import { isIconFont } from "./generated";
import { CONTROLS } from "./roles";

const WIDGETS = [
  "a[href], button, input, select, textarea, summary, iframe, [contenteditable]",
  ...[...CONTROLS].map((role) => `[role="${role}"]`),
].join();
export const WORD = /[\p{L}\p{N}]/u;

/** Unlike the page behind a modal, decoration holds no control. */
export function isDecoration(barrier: Element): boolean {
  const self = own(barrier);
  return !self.firstElementChild || !self.querySelector(WIDGETS);
}

/** Whether a person can read this text of the element's own. In a control, a lone symbol is only its icon. */
export function isLegible(text: string, element: Element, inControl: boolean): boolean {
  if (!text.trim()) return true;
  if (inControl && !WORD.test(text)) return false;
  const style = styleOf(element);
  const { display, clipPath, clip } = style;
  if (isIconFont(style)) return false;
  if (display !== "contents" && !own(element).checkVisibility({ opacityProperty: true })) return false;
  const box = boxOf(element);
  const isSpeck = box.width <= 1 && box.height <= 1;
  if (isSpeck || clipPath === "inset(50%)" || clip === "rect(0px, 0px, 0px, 0px)") return false;
  return box.right + scrollX > 0 && box.bottom + scrollY > 0;
}

/** Whether a box that cannot be scrolled cuts all of it off, as a carousel does with the slides beside the current. */
export function isCutOff(element: Element): boolean {
  const box = boxOf(element);
  if (!box.width || !box.height) return false;
  const hides = (clipper: Element) => /^(hidden|clip)$/.test(styleOf(clipper).overflow);
  const [nearest] = clippingOf(element).clippers;
  return !!nearest && hides(nearest) && !overlap(box, portOf(nearest));
}

/** What a custom select keeps for its form, and an editor for input methods and for pasting. */
export function isHiddenTwin(element: Element): boolean {
  const isKind = matches(element, ':is(input, select, textarea)[tabindex="-1"], [contenteditable]');
  return isKind && matches(element, '[aria-hidden="true"], [inert]');
}

/** An editor's gutter would take a line of the snapshot for each of its numbers. */
export function withLineNumbersJoined(nodes: TreeNode[]): TreeNode[] {
  const isGutter = nodes.length > 1 && nodes.every(({ role, name = "" }) => role === "text" && /^\d+$/.test(name));
  return isGutter && nodes[0] ? [{ ...nodes[0], name: nodes.map(({ name }) => name).join(" ") }] : nodes;
}
