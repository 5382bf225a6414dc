// What a page puts in front of its content.

import { own } from "../common/members";
import type { Tree } from "../wire.gen";
import {
  allElements,
  boxOf,
  contains,
  elementAt,
  isVisible,
  lineage,
  matches,
  selectKnown,
  selectRare,
  showsAnything,
  styleOf,
} from "./dom";
import { liesStowed } from "./stowed";
import { shownText } from "./text";

export const DIALOGS = 'dialog[open], [role="dialog"], [role="alertdialog"], [aria-modal="true"]';
const MAX_ALERTS = 5;
const ERRORS = ':is([class*="error" i], [class*="danger" i], [class*="invalid" i]):not(button, a)';
/** What holds more text than this is a part of the page, and no message. */
const MAX_ERROR_LENGTH = 400;
const MAX_ERRORS = 10;
/** What holds more elements than this is a part of the page, and no modal. */
const MAX_MODAL_ELEMENTS = 500;

/** Topmost first: one that can be reached at its centre, then by stacking order, then the later in the page. */
export function openDialogs(): Element[] {
  const ranked = selectRare(DIALOGS, ["[role]", "dialog", "[aria-modal]"])
    .filter((dialog) => showsAnything(dialog) && !liesStowed(dialog))
    .reverse()
    .map((dialog) => ({ dialog, reached: Number(isReached(dialog)), layer: layerOf(dialog) }));
  return ranked.sort((a, b) => b.reached - a.reached || b.layer - a.layer).map(({ dialog }) => dialog);
}

export function alerts(): Pick<Tree, "alerts" | "statuses"> {
  const shown = selectRare('[role="alert"], [role="status"]', ["[role]"]).filter(
    (region) => isVisible(region) && !liesStowed(region),
  );
  const texts = shown.map((region) => shownText(region, true).slice(0, 300));
  const urgent = new Set(texts.filter((_, i) => matches(shown[i] as Element, '[role="alert"]')));
  const listed = [...new Set(texts)].filter(Boolean).slice(0, MAX_ALERTS);
  return { alerts: listed, statuses: listed.filter((text) => !urgent.has(text)) };
}

/** The lines of new toasts, and of whatever has a class that calls it an error. More than a few of those are rows of a report. */
export function errorLines(messages: Element[]): string[] {
  const marked = selectKnown(ERRORS).filter((element) => isShort(element) && own(element).checkVisibility());
  const toasts = messages.filter((message) =>
    lineage(message).some((at) => styleOf(at).position === "fixed" && isShort(at)),
  );
  const pressing = marked.length > MAX_ERRORS ? toasts : [...marked, ...toasts];
  const pieces = pressing.flatMap((element) => [element, ...allElements(element)]);
  return [...new Set(pieces.map((piece) => shownText(piece, true)))].filter(Boolean);
}

function isShort(element: Element): boolean {
  const { length } = own(element).textContent.trim();
  return length > 0 && length <= MAX_ERROR_LENGTH;
}

/**
 * The parts of a modal that has no role: what is fixed over the middle of the window, and apart from the element that had
 * the input. An empty backdrop stands for the boxes beside it.
 */
export function modalParts(actedOn: Element | undefined): Element[] {
  const isApart = (element: Element) => !contains(element, actedOn);
  const hit = elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
  const cover = lineage(hit).findLast((at) => styleOf(at).position === "fixed" && isApart(at));
  if (!cover) return [];
  const { previousElementSibling, nextElementSibling, firstElementChild, textContent } = own(cover);
  const beside = firstElementChild || textContent.trim() ? [] : [previousElementSibling, nextElementSibling];
  const boxes = beside.filter((box): box is Element => !!box && /fixed|absolute/.test(styleOf(box).position));
  return [cover, ...boxes.filter(isApart)].filter(
    (part) => own(part).querySelectorAll("*").length <= MAX_MODAL_ELEMENTS,
  );
}

function isReached(dialog: Element): boolean {
  const { x, y, width, height } = boxOf(dialog);
  const hit = elementAt({ x: x + width / 2, y: y + height / 2 });
  return contains(dialog, hit) && lineage(hit).find((at) => matches(at, DIALOGS)) === dialog;
}

function layerOf(dialog: Element): number {
  if (matches(dialog, ":modal")) return Number.MAX_SAFE_INTEGER;
  return Math.max(...lineage(dialog).map((at) => Number(getComputedStyle(at).zIndex) || 0));
}
