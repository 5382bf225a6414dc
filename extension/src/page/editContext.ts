// An element with an EditContext takes text without holding it. https://w3c.github.io/edit-context/

import { own } from "../common/members";

export interface EditContext extends EventTarget {
  text: string;
  selectionStart: number;
  selectionEnd: number;
  updateText(start: number, end: number, text: string): void;
  updateSelection(start: number, end: number): void;
}

declare const TextUpdateEvent: new (type: string, init: object) => Event;

export function editContextOf(element: Element): EditContext | undefined {
  return (own(element) as { editContext?: EditContext | null }).editContext ?? undefined;
}

/** An EditContext takes only text and deletions from the browser. The page makes every other edit by itself. */
export function updateContext(context: EditContext, inputType: string, text: string): void {
  if (!/^(insertText|deleteContent|deleteWord)/.test(inputType)) return;
  let start = Math.min(context.selectionStart, context.selectionEnd);
  let end = Math.max(context.selectionStart, context.selectionEnd);
  if (start === end && inputType !== "insertText") {
    const granularity = inputType.includes("Word") ? "word" : "grapheme";
    const segments = new Intl.Segmenter(undefined, { granularity }).segment(context.text);
    const isBackward = inputType.endsWith("Backward");
    const next = segments.containing(isBackward ? start - 1 : start);
    if (!next) return;
    if (isBackward) start = next.index;
    else end = next.index + next.segment.length;
  }
  const caret = start + text.length;
  context.updateText(start, end, text);
  context.updateSelection(caret, caret);
  const change = { updateRangeStart: start, updateRangeEnd: end, text, selectionStart: caret, selectionEnd: caret };
  context.dispatchEvent(new TextUpdateEvent("textupdate", change));
}
