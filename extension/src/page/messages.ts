// What counts as a message to the user, and what one says.

import { own } from "../common/members";
import { squash } from "./dom";
import { liesStowed } from "./stowed";
import { textOf } from "./text";

export const LIVE = '[role="alert"], [role="status"], [aria-live="polite"], [aria-live="assertive"]';
/** Text in these changes for a moment without being a message: a button's label, a suggestion, what is typed. */
export const NO_MESSAGE =
  'button, a[href], [role="button"], [role="listbox"], [role="menu"], [role="row"], tr, [contenteditable], [aria-hidden="true"]';
export const TROUBLE =
  /\b(error|fail\w*|could not|couldn.t|cannot|can.t|unable|invalid|wrong|incorrect|required|denied|lost|timed out|retrying)\b/i;
export const REVEALING = new Set(["class", "style", "hidden", "open", "data-state"]);
export const MAX_LENGTH = 200;
/** What holds more text than this is a part of the page, and no message. */
export const MAX_PLAIN_LENGTH = 400;

export function isShown(element: Element): boolean {
  return element.isConnected && own(element).checkVisibility({ visibilityProperty: true }) && !liesStowed(element);
}

/** A toast is still transparent when it is added. */
export function messageIn(element: Element): string {
  return squash(textOf(element, { withTransparent: true })).slice(0, MAX_LENGTH);
}
