// Edits at the caret. execCommand changes the text and sends input, as the keyboard would, but sends no beforeinput;
// editors that keep their own model act on that event and prevent the rest.

import { controlOf, isReadOnly } from "./describe";
import { focused, matches } from "./dom";
import { ALT, BUBBLING, CTRL, fire, META, SHIFT } from "./events";
import type { PageRequest } from "./request";
import { nextTask } from "./tasks";

/** execCommand's name for each inputType. */
const COMMANDS = {
  insertText: "insertText",
  insertLineBreak: "insertLineBreak",
  insertParagraph: "insertParagraph",
  deleteContentBackward: "delete",
  deleteContentForward: "forwardDelete",
  historyUndo: "undo",
  historyRedo: "redo",
} as const;

export function isEditable(element: Element): boolean {
  return (controlOf(element) === "text" || (element as HTMLElement).isContentEditable) && !isReadOnly(element);
}

export async function edit(inputType: keyof typeof COMMANDS, data?: string): Promise<void> {
  const element = focused();
  if (!element) return;
  const runsDefault = await fire(element, new InputEvent("beforeinput", { ...BUBBLING, inputType, data }));
  if (!runsDefault) return;
  document.execCommand(COMMANDS[inputType], false, data);
}

/** Replaces the selection with text, which may have many lines. */
export async function insertText(text: string, request: PageRequest): Promise<void> {
  await request.beforeInput();
  const element = focused();
  if (!element) return;
  if (!text) return edit("deleteContentBackward");
  if (!text.includes("\n") || controlOf(element) === "text") return edit("insertText", text);
  // Editors take many lines as a paste, which they neither indent nor complete. ProseMirror's drops blank lines.
  const isLeftToUs = matches(element, ".ProseMirror") ? true : await paste(element, text);
  if (!isLeftToUs) return;
  for (const [i, line] of text.split("\n").entries()) {
    await request.beforeInput();
    if (i) await edit("insertParagraph");
    if (line) await edit("insertText", line);
    await nextTask();
  }
}

/** Answers whether the paste was left to us. */
function paste(element: Element, text: string): Promise<boolean> {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return fire(element, new ClipboardEvent("paste", { ...BUBBLING, clipboardData }));
}

export async function editWithKey(key: string, modifiers: number): Promise<unknown> {
  const isCommand = !!(modifiers & (CTRL | META));
  const unit = modifiers & (CTRL | ALT) ? "word" : "character";
  const move = (direction: string, granularity: string, extend = !!(modifiers & SHIFT)) =>
    getSelection()?.modify(extend ? "extend" : "move", direction, granularity);
  switch (isCommand && key.length === 1 ? key.toLowerCase() : key) {
    case "a":
      return isCommand && document.execCommand("selectAll");
    case "z":
      return isCommand && edit(modifiers & SHIFT ? "historyRedo" : "historyUndo");
    case "y":
      return isCommand && edit("historyRedo");
    case "Backspace":
      if (unit === "word" && !getSelection()?.toString()) move("backward", unit, true);
      return edit("deleteContentBackward");
    case "Delete":
      if (unit === "word" && !getSelection()?.toString()) move("forward", unit, true);
      return edit("deleteContentForward");
    case "ArrowLeft":
      return move("left", unit);
    case "ArrowRight":
      return move("right", unit);
    case "ArrowUp":
      return move("backward", "line");
    case "ArrowDown":
      return move("forward", "line");
    case "Home":
      return move("backward", isCommand ? "documentboundary" : "lineboundary");
    case "End":
      return move("forward", isCommand ? "documentboundary" : "lineboundary");
  }
}
