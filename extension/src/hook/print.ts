// Dismisses the print dialog in Chrome's place. Left to Chrome, it stops the page until the person comes.

import { belongsToAgent } from "../common/tabState";
import { report, tab } from "./context";
import { wrap } from "./patch";

/** A print that was asked for before it was known whose tab this is, and the closing that often follows it. */
let held: { print: () => void; close?: () => void } | undefined;

export function installPrint(): void {
  wrap(window, "print", askToPrint);
  wrap(Document.prototype, "execCommand", (native, args) => {
    if (String(args[0]).toLowerCase() !== "print") return native(...args);
    askToPrint(() => native(...args));
    return true;
  });
  wrap(window, "close", (native) => {
    if (held) held.close = native;
    else native();
  });
}

/** Comes once the tab is known to be held, or not to be. */
export function releasePrint(): void {
  if (!held) return;
  const { print, close } = held;
  held = undefined;
  if (belongsToAgent(tab.state)) dismiss();
  else print();
  close?.();
}

function askToPrint(native: () => void): void {
  if (belongsToAgent(tab.state)) dismiss();
  else if (tab.state) native();
  else held = { print: native };
}

/** Pages tidy up on afterprint, which Chrome sends for a cancelled dialog too. */
function dismiss(): void {
  report({ dialog: { kind: "print", message: "", answer: { accept: false } } });
  for (const type of ["beforeprint", "afterprint"]) window.dispatchEvent(new Event(type));
}
