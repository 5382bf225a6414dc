// Closing popovers and dialogs, as Escape and a click beside them do.

import type { Point } from "../wire.gen";
import { boxOf, contains, lineage, matches, overlap, selectKnown } from "./dom";

const OPEN_POPOVERS = ':popover-open:not([popover="manual"])';

/** https://html.spec.whatwg.org/multipage/interaction.html#close-requests */
export function closeTopLayer(focused: Element): void {
  const popover = selectKnown(OPEN_POPOVERS).at(-1);
  const closable = 'dialog:modal, dialog[open]:is([closedby="any"], [closedby="closerequest"])';
  const dialog = lineage(focused).find((at) => matches(at, closable)) ?? selectKnown(closable).at(-1);
  if (popover instanceof HTMLElement) popover.hidePopover();
  else if (dialog instanceof HTMLDialogElement && dialog.getAttribute("closedby") !== "none") dialog.requestClose();
}

/** https://html.spec.whatwg.org/multipage/popover.html#popover-light-dismiss */
export function lightDismiss(pressed: Element, released: Element, { x, y }: Point): void {
  const open = selectKnown(`${OPEN_POPOVERS}, dialog[open][closedby="any"]`);
  if (!open.length) return;
  const kept = new Set([pressed, released].flatMap(popoversAround));
  for (const element of open.reverse()) {
    if (matches(element, ":popover-open")) {
      if (!kept.has(element)) (element as HTMLElement).hidePopover();
    } else if (element instanceof HTMLDialogElement) {
      // A modal dialog's backdrop hit-tests as the dialog.
      const isOnBackdrop = pressed === element && !overlap(boxOf(element), new DOMRect(x, y, 1, 1));
      if (isOnBackdrop || !contains(element, pressed)) element.requestClose();
    }
  }
}

/** The open popovers that an element lies in or opens, and those that these were opened from. */
function popoversAround(element: Element): Element[] {
  const found = new Set<Element>();
  const starts = [element];
  const buttons = selectKnown("[popovertarget], [commandfor]");
  for (const start of starts) {
    for (const at of lineage(start)) {
      const popover = matches(at, OPEN_POPOVERS) ? at : popoverOf(at);
      if (!popover || found.has(popover) || !matches(popover, OPEN_POPOVERS)) continue;
      found.add(popover);
      starts.push(popover, ...buttons.filter((button) => popoverOf(button) === popover));
    }
  }
  return [...found];
}

function popoverOf(button: Element): Element | undefined {
  if (!(button instanceof HTMLButtonElement || button instanceof HTMLInputElement)) return undefined;
  return button.popoverTargetElement ?? (button as { commandForElement?: Element }).commandForElement ?? undefined;
}
