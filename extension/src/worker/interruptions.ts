// A call that waits on a page ends at once when the page can no longer answer: a dialog has stopped its scripts,
// or the tab has closed or changed hands.

import { Fault } from "../common/fault";
import { runtimeOf } from "./runtime";
import { type Tab, tabs } from "./state";
import { tabGone, tabReleased } from "./tabs";

export function interruption(tab: Tab): AbortSignal {
  if (tab.dialog) return AbortSignal.abort(dialogOpen(tab));
  const runtime = runtimeOf(tab);
  runtime.interruption ??= new AbortController();
  return runtime.interruption.signal;
}

export function interrupt(tab: Tab, reason: Fault): void {
  runtimeOf(tab).interruption?.abort(reason);
  runtimeOf(tab).interruption = undefined;
}

export function dialogOpen(tab: Tab): Fault {
  if (tab.dialog && !tab.dialog.ours) {
    return new Fault(
      "DIALOG_OPEN",
      "the page is showing the person a dialog, which is theirs to answer. Call again later.",
    );
  }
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
