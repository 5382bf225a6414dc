// Reads and selects in an editor that keeps its text in a model, by the means that a person has. Its keys move its
// selection, and its answer to a copy event tells what is selected. Nothing reaches any clipboard.

import { copySelection } from "../common/clip";
import type { Keystroke } from "../wire.gen";
import { focused, squash } from "./dom";
import { isTextField } from "./editing";
import { SHIFT } from "./events";
import { KEYS, tapKey } from "./keyEvents";
import type { PageRequest } from "./request";

type Stride = [forward: Keystroke, back: Keystroke];

/** From the longest stride to the shortest. */
const STRIDES: Stride[] = [
  [KEYS.pageDown, KEYS.pageUp],
  [KEYS.down, KEYS.up],
  [KEYS.right, KEYS.left],
];

/** Sinks that hold the selection for the browser to copy, and are empty when there is none. */
const mirrors = new WeakSet<Element>();

/** Returns nothing if the editor does not answer. The caret is left at the end. */
export async function readModel(): Promise<string | undefined> {
  const isHeard = await tapKey(KEYS.selectAll);
  if (!isHeard) return undefined;
  const sink = focused();
  const [copied, mirrored] = [selectedText(), isTextField(sink) ? sink.value : undefined];
  await tapKey(KEYS.toEnd);
  if (copied !== undefined || !isTextField(sink) || sink.value) return copied;
  mirrors.add(sink);
  return mirrored;
}

/** Returns the text before the caret, which must not be at the start. The caret stays where it is. */
export async function readModelToCaret(): Promise<string | undefined> {
  const isHeard = await tapKey(extending(KEYS.toStart));
  if (!isHeard) return undefined;
  const text = selectedText();
  await tapKey(KEYS.right);
  return text;
}

/**
 * Whether a rich editor that draws tabs writes them out as spaces. What it answers to a copy event comes from the code
 * that also saves its document. The selection is put back within the same task.
 */
export function writesTabsAsSpaces(editor: Element): boolean {
  const selection = getSelection();
  if (!selection?.anchorNode || !selection.focusNode) return false;
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
  selection.selectAllChildren(editor);
  const { clip, isPagesOwn } = copySelection("copy", editor);
  selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  if (!isPagesOwn || !clip?.html) return false;
  const written = new DOMParser().parseFromString(clip.html, "text/html").body.textContent;
  const unspaced = (text: string) => squash(text).replaceAll(" ", "");
  return !written.includes("\t") && unspaced(written) === unspaced(editor.textContent);
}

/** Selects words that begin at an index of the model's text, and answers whether exactly they are selected. */
export async function selectInModel(start: number, words: string, request: PageRequest): Promise<boolean> {
  await tapKey(KEYS.toStart);
  if (start) {
    await extendTo(start, STRIDES, request);
    await tapKey(KEYS.right);
  }
  await extendTo(words.length, STRIDES.slice(-1), request);
  return selectedText() === words;
}

/**
 * Lines may wrap or be folded, so how far a key goes must be measured. That makes the editor copy all that is selected,
 * so each round presses the key for about half of the way that is left, and measures once.
 */
async function extendTo(length: number, strides: Stride[], request: PageRequest): Promise<void> {
  let selected = 0;
  const press = async (key: Keystroke, times = 1) => {
    for (let i = 0; i < times; i++) {
      await request.mustBeWanted();
      await tapKey(extending(key));
    }
    return selectedText()?.length ?? 0;
  };
  for (const [forward, back] of strides) {
    for (let times = 1; selected < length; ) {
      const now = await press(forward, times);
      if (now <= selected) break;
      if (now > length) {
        // With nothing selected an editor copies the whole line, so a way back to the start cannot be measured.
        if (!selected) await tapKey(KEYS.toStart);
        else for (selected = now; times && selected > length; times--) selected = await press(back);
        break;
      }
      const perPress = (now - selected) / times;
      times = Math.max(1, Math.min(times * 2, Math.floor((length - now) / perPress / 2)));
      selected = now;
    }
  }
}

function extending(stroke: Keystroke): Keystroke {
  return { ...stroke, modifiers: (stroke.modifiers ?? 0) | SHIFT };
}

function selectedText(): string | undefined {
  const sink = focused();
  if (isTextField(sink) && mirrors.has(sink)) return sink.value;
  const { clip, isPagesOwn } = copySelection("copy", sink);
  return isPagesOwn ? (clip?.text ?? "").replaceAll("\r\n", "\n") : undefined;
}
