// What a page puts in front of its content.

import type { Tree } from "../wire.gen";
import { boxOf, contains, elementAt, isVisible, lineage, matches, selectRare, showsAnything } from "./dom";
import { liesStowed } from "./stowed";
import { shownText } from "./text";

export const DIALOGS = 'dialog[open], [role="dialog"], [role="alertdialog"], [aria-modal="true"]';
const MAX_ALERTS = 5;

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

function isReached(dialog: Element): boolean {
  const { x, y, width, height } = boxOf(dialog);
  const hit = elementAt({ x: x + width / 2, y: y + height / 2 });
  return contains(dialog, hit) && lineage(hit).find((at) => matches(at, DIALOGS)) === dialog;
}

function layerOf(dialog: Element): number {
  if (matches(dialog, ":modal")) return Number.MAX_SAFE_INTEGER;
  return Math.max(...lineage(dialog).map((at) => Number(getComputedStyle(at).zIndex) || 0));
}
