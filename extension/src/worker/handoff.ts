// An agent's request for something that only the person can do. It shows in the badge and the popup, and takes no focus.

import { Signal } from "./async";
import { interruption } from "./interruptions";
import { stateChanged, type Tab } from "./state";

export const handoffs = new Map<Tab, string>();
export const handoffAnswered = new Signal<[Tab, isDone: boolean]>();

export async function handOff(message: string, tab: Tab, cancel: AbortSignal): Promise<boolean> {
  handoffs.set(tab, message);
  stateChanged.emit();
  try {
    const abort = AbortSignal.any([cancel, interruption(tab)]);
    return await handoffAnswered.first((other, isDone) => (other === tab ? isDone : undefined), abort);
  } finally {
    handoffs.delete(tab);
    stateChanged.emit();
  }
}
