// Where typing begins in a field or an editor: over all of it, at its end, or over some words.

import { Fault } from "../common/fault";
import type { Focusing } from "../wire.gen";
import { focused, styleOf } from "./dom";
import { editContextOf } from "./editContext";
import { isTextField } from "./editing";
import { moveToEnd, selectAll } from "./editingKeys";
import { readModel, selectInModel } from "./editorModel";
import { hasOwnModel, hostOf, isSink, isTerminal, rowOf } from "./editors";
import { KEYS, tapKey } from "./keyEvents";
import type { PageRequest } from "./request";
import { isSecret } from "./secrets";
import { drain } from "./tasks";
import { TextMap } from "./textMap";

const MAX_TOLD = 2000;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** The element must have the focus, or lie in the editor that has. */
export async function placeCaret(element: Element, { caret, words }: Focusing, request: PageRequest): Promise<void> {
  // A terminal has no selection, and would pass the shortcuts on to its program.
  if (!caret || caret === "here" || (caret !== "words" && isTerminal(element))) return;
  if (isTextField(element) && !isSink(element) && caret !== "words") {
    (caret === "all" ? selectAll : moveToEnd)();
    return;
  }
  if (caret === "words") await selectWords(element, words ?? "", request);
  else if (hearsShortcuts(element)) await (caret === "all" ? selectAllByKey(element) : tapKey(KEYS.toEnd, moveToEnd));
  else if (caret === "all") getSelection()?.selectAllChildren(element);
  else collapseToEnd(element);
  // An editor learns of a new selection in a later task.
  await drain();
}

/**
 * An editor that keeps its own selection must hear the shortcut. But in a part of something larger, such as a cell or a
 * section of a date, the shortcut selects the whole. A block editor takes it so in an empty block too.
 */
function hearsShortcuts(element: Element): boolean {
  if (hasOwnModel(element)) return true;
  const isPart = hostOf(element) !== element || rowOf(element).length > 0 || styleOf(element).display === "inline";
  return !isPart && new TextMap(element).text !== "";
}

/** Where a block is already selected, the shortcut would go on to select all blocks. */
function selectAllByKey(element: Element): Promise<boolean> {
  if (!hasOwnModel(element) && getSelection()?.type === "Range") getSelection()?.collapseToEnd();
  return tapKey(KEYS.selectAll, selectAll);
}

function collapseToEnd(element: Element): void {
  const map = new TextMap(element);
  const last = map.text ? map.rangeOf(map.text.length - 1, map.text.length) : undefined;
  if (last) getSelection()?.collapse(last.endContainer, last.endOffset);
  else getSelection()?.collapse(element, 0);
}

async function selectWords(element: Element, words: string, request: PageRequest): Promise<void> {
  const model = !isTerminal(element) && hasOwnModel(element) ? await readModel() : undefined;
  const isSelected =
    model === undefined ? selectInPage(element, words) : await selectInModel(indexOf(words, model), words, request);
  if (isSelected) return;
  throw new Fault("NOT_ACTIONABLE", "the editor would not select those words. Double-click a word, or replace it all.");
}

function selectInPage(element: Element, words: string): boolean {
  const context = editContextOf(element);
  if (context) {
    const start = indexOf(words, context.text);
    context.updateSelection(start, start + words.length);
    return true;
  }
  if (isTextField(element)) {
    if (isSink(element)) return false;
    const start = indexOf(words, element.value);
    selectInField(element, start, start + words.length);
    return true;
  }
  const map = new TextMap(element);
  const start = indexOf(words, map.text);
  const range = map.rangeOf(start, start + words.length);
  if (range) selectRange(range);
  return !!range;
}

export function selectedText(): string {
  const element = focused();
  return element && isSecret(element) ? "" : String(getSelection()).slice(0, MAX_TOLD);
}

export function selectRange({ startContainer, startOffset, endContainer, endOffset }: AbstractRange): void {
  getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
}

/** The field must have the focus. The selection extends from anchor to focus. */
export function selectInField(field: HTMLInputElement | HTMLTextAreaElement, anchor: number, focus: number): void {
  const [start, end] = [Math.min(anchor, focus), Math.max(anchor, focus)];
  if (field.selectionStart !== null) {
    field.setSelectionRange(start, end, focus < anchor ? "backward" : "forward");
    return;
  }
  // An email or number field has no selection range, but its caret moves like any other.
  const selection = getSelection();
  selection?.modify("move", "backward", "documentboundary");
  for (let i = 0; i < end; i++) selection?.modify(i < start ? "move" : "extend", "forward", "character");
}

/** The words must occur once, or once as whole words. They are not repeated in an error, for they may be secret. */
function indexOf(words: string, text: string): number {
  const all: number[] = [];
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + words.length)) all.push(at);
  const isApart = (index: number) => !WORD_CHARACTER.test(text.charAt(index));
  const whole = all.filter((at) => isApart(at - 1) && isApart(at + words.length));
  const [first, ...others] = whole.length ? whole : all;
  if (first === undefined) {
    throw new Fault("NOT_FOUND", "select: the target does not hold those words. Their case and spacing must match.");
  }
  if (!others.length) return first;
  const advice = "Give more of the text around them, or a smaller target.";
  throw new Fault("AMBIGUOUS", `select: those words occur ${others.length + 1} times in the target. ${advice}`);
}
