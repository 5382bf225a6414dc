// Puts text in at the caret so that the editor takes exactly that text. No one way does it everywhere:
//
// - A code editor indents and completes what is typed, and takes a paste as it is.
// - A rich editor tidies a paste: it drops blank lines and indentation, and reads Markdown. It takes typed lines as
//   they are, but only a paste is sure to reach the model of one that makes its paragraphs on the Enter key.
// - That key is never pressed without Shift, because it sends the message in a chat.

import { insertPasted, offerPaste, paste } from "./clipboard";
import { boxOf, contains, focused, matches, overlap, selectKnown, styleOf, viewportBox } from "./dom";
import { announceEdit, collapsesSpaces, edit, isTextField } from "./editing";
import { hasOwnModel } from "./editors";
import { SHIFT } from "./events";
import { tapKey } from "./keyEvents";
import type { PageRequest } from "./request";
import { drain, nextTask } from "./tasks";

const SHIFT_ENTER = { key: "Enter", code: "Enter", keyCode: 13, modifiers: SHIFT };
const BACKSPACE = { key: "Backspace", code: "Backspace", keyCode: 8 };
/** An editor that is itself a block of text, and so can hold no paragraphs. */
const ONE_BLOCK = "p, h1, h2, h3, h4, h5, h6, pre, code, span, cite, figcaption, summary, a";
/** Spacing, blank lines, markup, list markers and addresses, any of which a rich editor may change in a paste. */
const CHANGED_BY_PASTE = /^\s|\s$|\s\s|\t|[*_`~[<>|#&\\]|^[-+=•]|^\d+[.)]|:\/\/|@|www\./m;
const COLLAPSIBLE = /^ | $| {2}|\t/m;

/** Replaces the selection with text, which may have many lines. */
export async function insertText(text: string, request: PageRequest): Promise<void> {
  await request.beforeInput();
  const element = focused();
  if (element) await insertInto(element, text, request);
}

async function insertInto(element: Element, text: string, request: PageRequest): Promise<unknown> {
  const deleteSelection = () => edit("deleteContentBackward");
  const isPlain = isTextField(element) && !hasOwnModel(element);
  if (!text) return isPlain ? deleteSelection() : tapKey(BACKSPACE, deleteSelection);
  if (hasOwnModel(element)) return paste({ text });
  if (!text.includes("\n") || isPlain) return edit("insertText", text);
  if (CHANGED_BY_PASTE.test(text) && !hasPasteCatcher(element)) return typeLines(element, text, request);

  const caretBefore = getSelection()?.focusNode;
  const runsDefault = await offerPaste({ text });
  if (!runsDefault) return;
  // A catcher is emptied in the next task, so it must have all of the text at once.
  const isCaught = focused() !== element || getSelection()?.focusNode !== caretBefore;
  return isCaught ? insertPasted({ text, html: markupForCatcher(text) }) : pasteOrTypeLines(element, text, request);
}

/** An editor reads its catcher as the browser draws it, so spacing that would collapse there needs a style. */
function markupForCatcher(text: string): string | undefined {
  const catcher = focused();
  if (!catcher || !collapsesSpaces(catcher) || !COLLAPSIBLE.test(text)) return undefined;
  const blockOf = (line: string) => {
    const escaped = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<div style="white-space: pre-wrap">${escaped || "<br>"}</div>`;
  };
  return text.split("\n").map(blockOf).join("");
}

/** Several lines in one execCommand confuse an editor that follows the DOM, so they go in one by one. */
async function pasteOrTypeLines(editor: Element, text: string, request: PageRequest): Promise<void> {
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/plain", text);
  const runsDefault = await announceEdit(editor, { inputType: "insertFromPaste", dataTransfer });
  if (runsDefault) await typeLines(editor, text, request);
}

async function typeLines(editor: Element, text: string, request: PageRequest): Promise<void> {
  for (const [i, line] of text.split("\n").entries()) {
    await request.beforeInput();
    if (i) await breakLine(editor).then(drain);
    if (focused() !== editor) return;
    if (line) await edit("insertText", line);
    await nextTask();
  }
}

async function breakLine(editor: Element): Promise<unknown> {
  if (matches(editor, ONE_BLOCK)) return tapKey(SHIFT_ENTER, () => edit("insertLineBreak"));
  // An editor that draws a model keeps its spaces as they are, and may not expect the browser to make a paragraph.
  const drawsModel = styleOf(editor).whiteSpaceCollapse !== "collapse";
  const isLeftToUs = drawsModel ? await offerPaste({ text: "\n" }) : true;
  if (isLeftToUs) await edit("insertParagraph");
}

/** A catcher is an editable box out of sight, into which an editor lets the browser paste. */
function hasPasteCatcher(editor: Element): boolean {
  const isOutOfSight = (box: DOMRect) =>
    box.right <= 0 || box.width <= 1 || (!box.height && !overlap(box, viewportBox()));
  return selectKnown('[contenteditable=""], [contenteditable="true"]').some(
    (other) => !contains(editor, other) && other.checkVisibility() && isOutOfSight(boxOf(other)),
  );
}
