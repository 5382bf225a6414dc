// What a press of the mouse does to the selection: one puts the caret, two select a word, and three a paragraph.

import { own } from "../common/members";
import type { Point, PointerStep } from "../wire.gen";
import { contains, focused, knownRoots, lineage, matches, styleOf } from "./dom";
import { editContextOf } from "./editContext";
import { isEditable, isTextField } from "./editing";
import { hostOf } from "./editors";
import { fire, SHIFT } from "./events";
import { selectInField, selectRange } from "./selection";
import { TextMap } from "./textMap";

const WITHOUT_CARET = "button, select, input, img, video, canvas, svg, summary";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** Where a press in a field began, for a drag to select from. */
let fieldAnchor = 0;

/** Answers whether moving the pressed pointer would now extend a selection. */
export async function beginSelecting(target: Element, { point, count = 1, modifiers = 0 }: PointerStep) {
  if (!isTextField(target) && !canStartSelection(target)) return false;
  // The page has answered the press by putting the caret somewhere itself.
  const now = focused();
  if (!target.isConnected || (now && isEditable(now) && !contains(now, target))) return false;
  const isAllowed = await fire(target, new Event("selectstart", { bubbles: true, cancelable: true }));
  const position = isAllowed ? positionAt(point) : undefined;
  if (!position) return false;
  const isExtending = !!(modifiers & SHIFT) && count === 1;
  if (isTextField(target)) {
    if (focused() !== target) return false;
    pressInField(target, position.offsetNode === target ? position.offset : target.value.length, count, isExtending);
  } else {
    pressInText(target, position, count, isExtending);
  }
  return count === 1;
}

export function extendSelection(point: Point): void {
  const [position, field] = [positionAt(point), focused()];
  if (!position) return;
  if (!isTextField(field)) extendTo(position);
  else if (position.offsetNode === field) selectInField(field, fieldAnchor, position.offset);
}

function canStartSelection(target: Element): boolean {
  const line = lineage(target);
  if (line.some(editContextOf)) return false;
  if (own(target as HTMLElement).isContentEditable) return true;
  const isControl = (at: Element) => matches(at, `${WITHOUT_CARET}, a[href], [draggable="true"]`);
  return !line.some(isControl) && styleOf(target).userSelect !== "none";
}

function positionAt({ x, y }: Point): CaretPosition | undefined {
  const shadowRoots = knownRoots().filter((root) => root instanceof ShadowRoot);
  return document.caretPositionFromPoint(x, y, { shadowRoots }) ?? undefined;
}

function pressInField(field: Field, offset: number, count: number, isExtending: boolean): void {
  const { value } = field;
  fieldAnchor = isExtending ? anchorOf(field) : offset;
  if (count === 1) selectInField(field, fieldAnchor, offset);
  else if (count === 2 && field.type !== "password") selectInField(field, ...wordAround(value, offset));
  else selectInField(field, ...lineAround(value, offset));
}

/** An email or number field does not tell where its selection is, but the text before that can be measured. */
function anchorOf({ selectionStart, selectionEnd, selectionDirection }: Field): number {
  const anchor = selectionDirection === "backward" ? selectionEnd : selectionStart;
  if (anchor === null) getSelection()?.modify("extend", "backward", "documentboundary");
  return anchor ?? String(getSelection()).length;
}

function pressInText(target: Element, position: CaretPosition, count: number, isExtending: boolean): void {
  const { offsetNode, offset } = position;
  const selection = getSelection();
  const holder = offsetNode instanceof Element ? offsetNode : (own(offsetNode).parentElement ?? undefined);
  // A press beside an editor or a field finds the nearest text, which may be theirs. It does not enter them.
  const host = holder && hostOf(holder);
  const isElsewhere =
    !!host && (isTextField(host) || (host as HTMLElement).isContentEditable) && !contains(host, target);
  if (!selection || !holder) return;
  if (isElsewhere) selection.removeAllRanges();
  else if (isExtending && selection.rangeCount) extendTo(position);
  else selection.collapse(offsetNode, offset);
  if (isElsewhere || count === 1) return;

  if (count > 2) {
    selection.modify("move", "backward", "paragraphboundary");
    selection.modify("extend", "forward", "paragraphboundary");
    selection.modify("extend", "forward", "character");
    return;
  }
  const map = new TextMap(
    lineage(holder).find((at) => (at === host && own(at).hasAttribute("contenteditable")) || isBlock(at)) ?? holder,
  );
  const index = map.indexOf(offsetNode, offset);
  const [start, end] = index === undefined || isAtLineEnd(map.text, index) ? [0, 0] : wordAround(map.text, index);
  const word = start < end ? map.rangeOf(start, end) : undefined;
  if (word) selectRange(word);
  else selection.modify("extend", "forward", "character");
}

function isBlock(element: Element): boolean {
  return styleOf(element).display !== "inline";
}

function extendTo({ offsetNode, offset }: CaretPosition): void {
  if (getSelection()?.rangeCount) getSelection()?.extend(offsetNode, offset);
}

function isAtLineEnd(text: string, index: number): boolean {
  return index >= text.length || text[index] === "\n";
}

/** Past the end of the text, the last word is meant. */
function wordAround(text: string, index: number): [start: number, end: number] {
  const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(text);
  const word = words.containing(Math.min(index, text.length - 1));
  return word ? [word.index, word.index + word.segment.length] : [index, index];
}

function lineAround(text: string, index: number): [start: number, end: number] {
  const start = index ? text.lastIndexOf("\n", index - 1) + 1 : 0;
  return [start, text.indexOf("\n", index) + 1 || text.length];
}
