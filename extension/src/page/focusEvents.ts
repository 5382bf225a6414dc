// Chrome sends focus events only in a page that has the focus. Elsewhere pages wait for them for ever, so we send them.

import { focused } from "./dom";

/** The element that the page was last told has the focus. */
let announced: Element | undefined;

export function listenForFocus(signal: AbortSignal): void {
  const told = (event: FocusEvent) => {
    if (event.isTrusted) announced = event.type === "focus" ? realFocus() : undefined;
  };
  window.addEventListener("focus", told, { capture: true, signal });
  window.addEventListener("blur", told, { capture: true, signal });
}

export function announceFocus(): void {
  // A handler may move the focus again, as a focus trap does.
  for (let moves = 0; moves < 5; moves++) {
    const [from, to] = [announced, realFocus()];
    announced = to;
    if (from === to || document.hasFocus()) return;
    const send = (target: Element | undefined, types: string[], relatedTarget: Element | undefined) => {
      for (const type of types) {
        const bubbles = type === "focusin" || type === "focusout";
        target?.dispatchEvent(new FocusEvent(type, { bubbles, composed: true, relatedTarget, view: window }));
      }
    };
    send(from?.isConnected ? from : undefined, ["blur", "focusout"], to);
    if (realFocus() === to) send(to, ["focus", "focusin"], from);
  }
}

function realFocus(): Element | undefined {
  const element = focused();
  return element === document.body ? undefined : element;
}
