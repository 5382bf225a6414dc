// A terminal's output comes over a socket, which nothing ties to an action. So after a key, its screen is watched.

import { focused } from "./dom";
import { isTerminal, surfaceOf } from "./editors";
import { pollEachFrame } from "./tasks";

/** The longest wait for a first sign of life, the calm that ends the output, and the longest wait in all. */
const FIRST_CHANGE_MS = 700;
const CALM_MS = { afterEnter: 300, otherwise: 60 };
const LONGEST_MS = 1500;

let screen: { observer: MutationObserver; calmAt: number; calmMs: number } | undefined;

export function listenForTerminalKeys(signal: AbortSignal): void {
  window.addEventListener("keydown", noteKey, { capture: true, signal });
}

/** Resolves once a terminal that has had keys stops drawing. */
export async function awaitTerminal(): Promise<void> {
  const watched = screen;
  if (!watched) return;
  await pollEachFrame(() => performance.now() >= watched.calmAt, LONGEST_MS);
  forgetTerminal();
}

export function forgetTerminal(): void {
  screen?.observer.disconnect();
  screen = undefined;
}

function noteKey({ key }: KeyboardEvent): void {
  const sink = focused();
  if (!sink || !isTerminal(sink)) return;
  if (!screen) {
    const observer = new MutationObserver(() => {
      if (screen) screen.calmAt = performance.now() + screen.calmMs;
    });
    observer.observe(surfaceOf(sink), { subtree: true, childList: true, characterData: true });
    screen = { observer, calmAt: 0, calmMs: CALM_MS.otherwise };
  }
  screen.calmAt = performance.now() + FIRST_CHANGE_MS;
  if (key === "Enter") screen.calmMs = CALM_MS.afterEnter;
}
