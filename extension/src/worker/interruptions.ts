// A call that waits on a page ends at once when the page can no longer answer: a dialog has stopped its scripts,
// or the tab has closed or changed hands.

import { Fault } from "../common/fault";
import { type Tab, tabs } from "./state";
import { tabGone, tabReleased } from "./tabs";

const controllers = new WeakMap<Tab, AbortController>();

export function interruption(tab: Tab): AbortSignal {
  if (tab.dialog) return AbortSignal.abort(dialogOpen(tab));
  const controller = controllers.get(tab) ?? new AbortController();
  controllers.set(tab, controller);
  return controller.signal;
}

export function interrupt(tab: Tab, reason: Fault): void {
  controllers.get(tab)?.abort(reason);
  controllers.delete(tab);
}

export function dialogOpen(tab: Tab): Fault {
  const { kind, message = "" } = tab.dialog?.open ?? {};
  const quoted = JSON.stringify(message.slice(0, 200));
  return new Fault(
    "DIALOG_OPEN",
    `the page is waiting on its ${kind} dialog ${quoted}. Answer it with browser_handle_dialog.`,
  );
}

export function installInterruptions(): void {
  tabReleased.on((tab) => {
    const taken = new Fault("TAB_CLAIMED", "the tab was taken from you during the call. Call browser_tabs list.");
    interrupt(tab, tabs.has(tab.handle) ? taken : tabGone());
  });
}
