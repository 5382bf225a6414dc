// The events of one key.

import type { Keystroke } from "../wire.gen";
import { focused } from "./dom";
import { BUBBLING, CTRL, fire, META, modifierInit } from "./events";

const isMac = navigator.platform.startsWith("Mac");

/** The modifier of the editing shortcuts. */
export const COMMAND = isMac ? META : CTRL;

const named = (key: string, keyCode: number, modifiers = 0): Keystroke => ({ key, code: key, keyCode, modifiers });

/** The keys with which an editor's own selection is moved. */
export const KEYS = {
  left: named("ArrowLeft", 37),
  up: named("ArrowUp", 38),
  right: named("ArrowRight", 39),
  down: named("ArrowDown", 40),
  pageUp: named("PageUp", 33),
  pageDown: named("PageDown", 34),
  toStart: isMac ? named("ArrowUp", 38, META) : named("Home", 36, CTRL),
  toEnd: isMac ? named("ArrowDown", 40, META) : named("End", 35, CTRL),
  selectAll: { key: "a", code: "KeyA", keyCode: 65, modifiers: COMMAND },
};

export function keyTarget(): Element {
  return focused() ?? document.documentElement;
}

/** Sends one key event to wherever the focus is now, and answers whether its default may go ahead. */
export function sendKey(type: string, { key, code, keyCode, text, modifiers }: Keystroke): Promise<boolean> {
  const charCode = type === "keypress" ? (text?.charCodeAt(0) ?? 0) : 0;
  const legacy = { keyCode: charCode || keyCode, which: charCode || keyCode, charCode };
  return fire(keyTarget(), new KeyboardEvent(type, { ...BUBBLING, ...modifierInit(modifiers), ...legacy, key, code }));
}

/** Sends a key that types nothing, and answers whether the page acted on it in the browser's place. */
export async function tapKey(stroke: Keystroke, defaultAction?: () => unknown): Promise<boolean> {
  const runsDefault = await sendKey("keydown", stroke);
  if (runsDefault) await defaultAction?.();
  await sendKey("keyup", stroke);
  return !runsDefault;
}
