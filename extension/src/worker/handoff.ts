// An agent's request for something that only the person can do. It shows in the badge and the popup, and takes no focus.

import type { Pointed } from "../wire.gen";
import { ignore, Signal } from "./async";
import { MAIN_FRAME } from "./frameNumbers";
import { interruption } from "./interruptions";
import { askPage } from "./pageCalls";
import { runtimeOf } from "./runtime";
import { stateChanged, type Tab } from "./state";

const END_MS = 2000;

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

/** The person may answer in the page or in the popup. However it ends, the picker goes. */
export async function handOffToPoint(message: string, tab: Tab, cancel: AbortSignal): Promise<Pointed> {
  const endPicker = (isSent: boolean) =>
    askPage(tab, MAIN_FRAME, "page.point/end", isSent, AbortSignal.timeout(END_MS)).catch(ignore);
  const over = new AbortController();
  handOff(message, tab, over.signal).then(endPicker, ignore);
  try {
    return await askPage(tab, MAIN_FRAME, "page.point/begin", message, cancel);
  } finally {
    over.abort();
    await endPicker(false);
  }
}
