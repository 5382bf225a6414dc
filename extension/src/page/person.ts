// Tells the person's input from the agent's. From their first press, what the page does is theirs until the agent acts
// again.

import { report } from "./connection";
import { focused, shadowOf } from "./dom";
import { setTabState, tabState } from "./hook";

export function isPersons(event: Event): boolean {
  return event.isTrusted && !tabState?.sendsRealInput;
}

/** The element that an event of editing is for. The event's path ends at the host of a closed shadow root. */
export function editedBy(event: Event): Element | undefined {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return undefined;
  return shadowOf(target)?.activeElement ? focused() : target;
}

export function listenForPerson(signal: AbortSignal): void {
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, takeTurn, { capture: true, signal });
}

function takeTurn(event: Event): void {
  if (!isPersons(event) || !tabState?.isAgentsTurn) return;
  // The press's own handlers may open a dialog before the worker has heard of it.
  setTabState({ ...tabState, acting: false, isAgentsTurn: false });
  report({ touched: true });
}
