// An agent's request for something that only the person can do. It shows in the badge and the popup, and takes no focus.

import { Signal } from "./async";
import { interruption } from "./interruptions";
import { runtimeOf } from "./runtime";
import { stateChanged, type Tab } from "./state";

export const handoffAnswered = new Signal<[Tab, isDone: boolean]>();

export async function handOff(message: string, tab: Tab, cancel: AbortSignal): Promise<boolean> {
  runtimeOf(tab).handoff = message;
  stateChanged.emit();
  try {
    const abort = AbortSignal.any([cancel, interruption(tab)]);
    return await handoffAnswered.first((other, isDone) => (other === tab ? isDone : undefined), abort);
  } finally {
    runtimeOf(tab).handoff = undefined;
    stateChanged.emit();
  }
}
