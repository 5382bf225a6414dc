// Edits at the caret. execCommand changes the text and sends input, as the keyboard would, but sends no beforeinput;
// editors that keep their own model act on that event and prevent the rest.

import { own } from "../common/members";
import { controlOf, isReadOnly } from "./describe";
import { focused, styleOf } from "./dom";
import { editContextOf, updateContext } from "./editContext";
import { BUBBLING, fire } from "./events";

/** execCommand's name for each inputType. */
const COMMANDS = {
  insertText: "insertText",
  insertLineBreak: "insertLineBreak",
  insertParagraph: "insertParagraph",
  deleteContentBackward: "delete",
  deleteContentForward: "forwardDelete",
  deleteWordBackward: "delete",
  deleteWordForward: "forwardDelete",
  deleteByCut: "delete",
  formatBold: "bold",
  formatItalic: "italic",
  formatUnderline: "underline",
  historyUndo: "undo",
  historyRedo: "redo",
} as const;
/** execCommand lays a textarea out again after each line, so its time grows with the square of their number. */
const MAX_COMMAND_LINES = 20;
/** Where spaces collapse, Chrome keeps a tab only if it comes alone, and a run of spaces only if it ends the text. */
const KEPT_PIECES = /\t|[^\t]+?(?: {2,}|(?=\t)|$)/g;

export type InputType = keyof typeof COMMANDS;

export function isEditable(element: Element): boolean {
  const takesText = controlOf(element) === "text" || own(element as HTMLElement).isContentEditable;
  return (takesText || !!editContextOf(element)) && !isReadOnly(element);
}

export function isTextField(element: Element | undefined): element is HTMLInputElement | HTMLTextAreaElement {
  return !!element && controlOf(element) === "text";
}

export async function edit(inputType: InputType, data?: string): Promise<void> {
  const element = focused();
  if (!element) return;
  const runsDefault =
    (await announceEdit(element, { inputType, data })) && (!data || (await fire(element, textInputEvent(data))));
  if (runsDefault) applyEdit(inputType, data);
}

/** Sends beforeinput, and answers whether the edit may go ahead. */
export function announceEdit(element: Element, init: InputEventInit & { inputType: string }): Promise<boolean> {
  const hasRanges = own(element as HTMLElement).isContentEditable && !isTextField(element);
  const targetRanges = hasRanges ? rangesChangedBy(init.inputType) : [];
  return fire(element, new InputEvent("beforeinput", { ...BUBBLING, ...init, targetRanges }));
}

/** Makes the edit as the browser does when the page has not prevented it. */
export function applyEdit(inputType: InputType, data = ""): void {
  const element = focused();
  const context = element && editContextOf(element);
  if (context) {
    updateContext(context, inputType, data);
    return;
  }
  if (inputType.startsWith("deleteWord") && !hasSelection(element)) extendOver(inputType);
  const isLong = element instanceof HTMLTextAreaElement && data.split("\n").length > MAX_COMMAND_LINES;
  const run = (text: string) => document.execCommand(COMMANDS[inputType], false, text);
  if (isLong) run(setAllButLast(element, data));
  else if (element && data && collapsesSpaces(element)) data.match(KEPT_PIECES)?.forEach(run);
  else run(data);
}

export function hasSelection(element: Element | undefined): boolean {
  // An email or number field does not tell where its selection is.
  if (isTextField(element) && element.selectionStart !== null) return element.selectionStart !== element.selectionEnd;
  return getSelection()?.type === "Range";
}

export function collapsesSpaces(element: Element): boolean {
  return !isTextField(element) && styleOf(element).whiteSpaceCollapse === "collapse";
}

/** React's onBeforeInput is this older event. */
function textInputEvent(data: string): Event {
  const event = document.createEvent("TextEvent");
  event.initTextEvent("textInput", true, true, window, data);
  return event;
}

/** https://w3c.github.io/input-events/#dom-inputevent-gettargetranges */
function rangesChangedBy(inputType: string): StaticRange[] {
  const root = focused()?.getRootNode();
  const selection = getSelection();
  if (!selection?.rangeCount || inputType.startsWith("history")) return [];
  const current = () => selection.getComposedRanges({ shadowRoots: root instanceof ShadowRoot ? [root] : [] });
  const [caret] = current();
  if (!caret?.collapsed || !/^delete(Content|Word)/.test(inputType)) return current();
  extendOver(inputType);
  const deleted = current();
  selection.collapse(caret.startContainer, caret.startOffset);
  return deleted;
}

function extendOver(deletion: string): void {
  const direction = deletion.endsWith("Backward") ? "backward" : "forward";
  getSelection()?.modify("extend", direction, deletion.includes("Word") ? "word" : "character");
}

/** Returns the last character. Typing that one makes Chrome send input now, and change when the field is left. */
function setAllButLast(area: HTMLTextAreaElement, text: string): string {
  const { value, selectionStart, selectionEnd, maxLength } = area;
  const room = maxLength < 0 ? text.length : maxLength - (value.length - (selectionEnd - selectionStart));
  const fitting = text.slice(0, Math.max(0, room));
  const last = [...fitting.slice(-2)].at(-1) ?? "";
  area.setRangeText(fitting.slice(0, fitting.length - last.length), selectionStart, selectionEnd, "end");
  return last;
}
