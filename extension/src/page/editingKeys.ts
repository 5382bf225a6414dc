// What the keys that type no character do in a field or an editor, when the page leaves them to the browser.

import type { Keystroke } from "../wire.gen";
import { focused } from "./dom";
import { editContextOf } from "./editContext";
import { edit, hasSelection, type InputType, isTextField } from "./editing";
import { ALT, CTRL, META, SHIFT } from "./events";

const FORMATS: Record<string, InputType> = { b: "formatBold", i: "formatItalic", u: "formatUnderline" };

export async function editWithKey({ key, modifiers = 0 }: Keystroke): Promise<unknown> {
  const isCommand = !!(modifiers & (CTRL | META));
  const byWord = !!(modifiers & (CTRL | ALT));
  const move = (direction: string, granularity: string) =>
    getSelection()?.modify(modifiers & SHIFT ? "extend" : "move", direction, granularity);
  if (isCommand && key.length === 1) return runShortcut(key.toLowerCase(), !!(modifiers & SHIFT));
  const deletes = byWord && !hasSelection(focused()) ? "deleteWord" : "deleteContent";
  switch (key) {
    case "Backspace":
      return edit(`${deletes}Backward`);
    case "Delete":
      return edit(`${deletes}Forward`);
    case "ArrowLeft":
    case "ArrowRight":
      return move(key === "ArrowLeft" ? "left" : "right", modifiers & META ? "lineboundary" : unitOf(byWord));
    case "ArrowUp":
    case "ArrowDown":
      return move(key === "ArrowUp" ? "backward" : "forward", modifiers & META ? "documentboundary" : "line");
    case "Home":
    case "End":
      return move(key === "Home" ? "backward" : "forward", isCommand ? "documentboundary" : "lineboundary");
  }
}

export function selectAll(): void {
  const element = focused();
  const context = element && editContextOf(element);
  if (context) context.updateSelection(0, context.text.length);
  else document.execCommand("selectAll");
}

export function moveToEnd(): void {
  const element = focused();
  const context = element && editContextOf(element);
  if (context) context.updateSelection(context.text.length, context.text.length);
  else getSelection()?.modify("move", "forward", "documentboundary");
}

function unitOf(byWord: boolean): string {
  return byWord ? "word" : "character";
}

function runShortcut(letter: string, withShift: boolean): unknown {
  if (letter === "a") return selectAll();
  if (letter === "z") return edit(withShift ? "historyRedo" : "historyUndo");
  if (letter === "y") return edit("historyRedo");
  const format = FORMATS[letter];
  return format && !withShift && !isTextField(focused()) && edit(format);
}
