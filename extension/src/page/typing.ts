// Typing into one field: the focus, the caret, the keys or the text, and a first reading.

import type { Focusing, Held, Keystroke, Typing } from "../wire.gen";
import { noteFocusing } from "./changeEvents";
import { contains, focused } from "./dom";
import { editContextOf } from "./editContext";
import { isTextField } from "./editing";
import { hostOf, isSink, noteTerminal } from "./editors";
import { moveFocus } from "./focus";
import { insertText } from "./insertion";
import { pressKeys } from "./keyboard";
import { tapKey } from "./keyEvents";
import { readBack } from "./readBack";
import { elementOf, stillThere } from "./refs";
import type { PageRequest } from "./request";
import { placeCaret } from "./selection";
import { drain, nextTask, pollEachFrame } from "./tasks";
import { TypingWatch } from "./typingWatch";

/** An editor may ask a worker or a server about a paste before it takes it. */
const PASTE_MS = 1000;

/** Answers whether the element took the focus. */
export async function focusField(focusing: Focusing, request: PageRequest): Promise<boolean> {
  const element = elementOf(focusing.ref);
  const isFocused = await takeFocus(element, focusing);
  if (!isFocused) return false;
  await placeCaret(element, focusing, request);
  if (focusing.isTyping) beginWatch(element, focusing);
  return true;
}

export async function typeInto(
  { focusing, keys = [], text, expected }: Typing,
  request: PageRequest,
): Promise<Held | undefined> {
  const element = elementOf(focusing.ref);
  const isFocused = await takeFocus(element, focusing);
  if (!isFocused) return undefined;
  const wasTerminal = text !== undefined && (await typeIfTerminal(element, keys, request));
  if (!wasTerminal) {
    await placeCaret(element, focusing, request);
    const watch = beginWatch(element, focusing);
    if (text === undefined) await pressKeys(keys, request);
    else if (text || hasTextToDelete(element, watch)) await insertText(text, request);
    if (text?.trim() && isSink(element)) await pollEachFrame(() => watch.hasShown(text), PASTE_MS);
  }
  await drain();
  return readBack(expected);
}

/** Takes the focus away, so that the page hears change and blur. With a ref, the focus then comes back. */
export async function leaveField(returnTo: number): Promise<void> {
  const left = focused();
  moveFocus(undefined);
  if (!returnTo) return;
  await nextTask();
  const field = left?.isConnected && left !== document.body ? left : stillThere(returnTo);
  if (focused() === document.body) moveFocus(field);
}

async function takeFocus(element: Element, { caret }: Focusing): Promise<boolean> {
  const host = hostOf(element);
  noteFocusing(element);
  moveFocus(host);
  await nextTask();
  // Words can be selected in plain text too, which takes no focus.
  if (caret === "words" && !contains(host, focused()) && !isTextField(host)) moveFocus(undefined);
  return contains(host, focused()) || (caret === "words" && !isTextField(host));
}

function beginWatch(element: Element, { caret = "here", words }: Focusing): TypingWatch {
  const watch = new TypingWatch(element, caret);
  if (caret === "here" || caret === "words") watch.replaced = words ?? selectionIn(element);
  return watch;
}

function selectionIn(element: Element): string {
  const context = editContextOf(element);
  return context?.text.substring(context.selectionStart, context.selectionEnd) ?? String(getSelection());
}

/** With nothing selected, deleting would take the character before the caret, or an empty block itself. */
function hasTextToDelete(element: Element, { caret, before, replaced }: TypingWatch): boolean {
  return caret === "here" ? replaced !== "" : before !== "" || isSink(element);
}

/**
 * A terminal that does not say what it is looks like an empty textarea. But it takes a character as soon as the key is
 * down, where a field or an editor waits for the browser to type it.
 */
async function typeIfTerminal(element: Element, keys: Keystroke[], request: PageRequest): Promise<boolean> {
  const [first, ...rest] = keys;
  if (!first?.text?.trim() || !(element instanceof HTMLTextAreaElement) || element.value) return false;
  await request.beforeInput();
  new TypingWatch(element, "here");
  const isConsumed = await tapKey(first);
  if (!isConsumed) return false;
  noteTerminal(element);
  await pressKeys(rest, request);
  return true;
}
