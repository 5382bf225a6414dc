// A terminal's output comes over a socket, which nothing ties to an action. So after a key, its screen is watched.

import { copySelection } from "../common/clip";
import { boxOf, focused, styleOf } from "./dom";
import { isTerminal, surfaceOf } from "./editors";
import { BUBBLING } from "./events";
import { stillThere } from "./refs";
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

/**
 * Reads a terminal that draws on a canvas as a person could, by selecting its screen and copying. It gives nothing if
 * the text is in the page anyway, or if the terminal's program takes the mouse.
 */
export function readCanvasTerminal(ref: number): string {
  const sink = stillThere(ref);
  const surface = sink && isTerminal(sink) ? surfaceOf(sink) : undefined;
  if (!surface?.querySelector("canvas") || styleOf(surface).cursor !== "text") return "";
  const { left, top, right, bottom } = boxOf(surface);
  const dragTo = (x: number, y: number) => {
    const send = (type: string, clientX: number, clientY: number, buttons: number) =>
      surface.dispatchEvent(new MouseEvent(type, { ...BUBBLING, view: window, clientX, clientY, buttons, detail: 1 }));
    send("mousedown", left + 1, top + 1, 1);
    send("mousemove", x, y, 1);
    send("mouseup", x, y, 0);
  };
  dragTo(right - 1, bottom - 1);
  const { clip, isPagesOwn } = copySelection("copy", sink);
  dragTo(left + 1, top + 1);
  return (isPagesOwn && clip?.text.trimEnd()) || "";
}

function noteKey({ key }: KeyboardEvent): void {
  const sink = focused();
  if (!sink || !isTerminal(sink)) return;
  if (!screen) {
    const observer = new MutationObserver(() => {
      if (screen) screen.calmAt = performance.now() + screen.calmMs;
    });
    // On a canvas, the only sign of output is that the sink follows the cursor.
    observer.observe(surfaceOf(sink), {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["style"],
    });
    screen = { observer, calmAt: 0, calmMs: CALM_MS.otherwise };
  }
  screen.calmAt = performance.now() + FIRST_CHANGE_MS;
  if (key === "Enter") screen.calmMs = CALM_MS.afterEnter;
}
