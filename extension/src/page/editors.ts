// Recognises editors by how they are built. Many draw their own text, and take the keys in a sink: a textarea or an
// EditContext that nobody sees.

import { own } from "../common/members";
import type { Intake } from "../wire.gen";
import { allElements, boxOf, contains, lineage, matches, styleOf } from "./dom";
import { editContextOf } from "./editContext";
import { isEditor } from "./roles";

/** A sink is about as wide as a caret, and whatever draws its text is wider. */
const SINK_WIDTH_PX = 12;
/** One of a row of boxes holds a few characters. */
const BOX = { widthPx: 90, characters: 4, fewestInRow: 3, levelsToRow: 4 };
const BOX_SELECTOR =
  "input:is(:not([type]), [type=text], [type=tel], [type=number], [type=password]), [role=spinbutton][contenteditable]";

const knownTerminals = new WeakSet<Element>();

export function isSink(element: Element): boolean {
  if (editContextOf(element)) return true;
  if (!(element instanceof HTMLTextAreaElement) || matches(element, '[aria-hidden="true"], :disabled')) return false;
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const { opacity, color, zIndex } = styleOf(element);
  const isNarrow = (at: Element | undefined) => !!at && boxOf(at).width <= SINK_WIDTH_PX;
  const isBehind = color === "rgba(0, 0, 0, 0)" && Number(zIndex) < 0;
  const parent = element.parentElement ?? undefined;
  const isCutOff = isNarrow(parent) && styleOf(parent as Element).overflowX === "hidden";
  return opacity === "0" || isBehind || isNarrow(element) || isCutOff;
}

/** Whether it is a sink, or the box that hides one. */
export function holdsSink(element: Element): boolean {
  const { firstElementChild, childElementCount } = own(element);
  return isSink(element) || (childElementCount === 1 && !!firstElementChild && isSink(firstElementChild));
}

/** The element in which a sink's text is drawn. */
export function surfaceOf(sink: Element): Element {
  const hasRoom = (at: Element) => boxOf(at).width > SINK_WIDTH_PX && boxOf(at).height > 0;
  const drawsItself = !!editContextOf(sink) && hasRoom(sink) && !(Number(styleOf(sink).zIndex) < 0);
  if (drawsItself) return sink;
  const next = sink.nextElementSibling;
  if (next && matches(next, '[aria-hidden="true"]:not(textarea)') && hasRoom(next)) {
    // A gutter of line numbers may come first.
    const beyond = own(next).nextElementSibling;
    const isBeside = !!beyond && boxOf(beyond).left >= boxOf(next).right - 1 && hasRoom(beyond);
    return isBeside && boxOf(beyond).width > boxOf(next).width ? beyond : next;
  }
  const around = lineage(sink).slice(1).find(hasRoom);
  return around && around !== document.body ? around : (next ?? sink);
}

/** A terminal's sink says that it takes one line at a time, or has been seen to pass every key on. */
export function isTerminal(element: Element): boolean {
  const saysSo = element instanceof HTMLTextAreaElement && element.ariaMultiLine === "false";
  return (saysSo || knownTerminals.has(element)) && isSink(element);
}

export function noteTerminal(element: Element): void {
  knownTerminals.add(element);
}

/** Whether it keeps its text and selection in a model, of which the DOM may show only a part. Code editors do. */
export function hasOwnModel(element: Element): boolean {
  if (isSink(element)) return true;
  if (!isEditor(element)) return false;
  const { fontFamily, whiteSpaceCollapse } = styleOf(element);
  const isUncorrected = matches(element, '[spellcheck="false"][autocorrect="off"]');
  return whiteSpaceCollapse !== "collapse" && (isUncorrected || /mono|courier/i.test(fontFamily));
}

/** An editor stands an empty block of the right height in for the lines that are out of view. */
export function hasGaps(editor: Element): boolean {
  return hasOwnModel(editor) && !!editor.querySelector(':scope > [style*="height"]:empty');
}

/**
 * The fields that share one value with this one, in order: the boxes of a code or a card number, or the sections of a
 * date. For any other field there are none.
 */
export function rowOf(field: Element): Element[] {
  if (!isBox(field)) return [];
  for (const around of lineage(field).slice(1, 1 + BOX.levelsToRow)) {
    const row = [...allElements(around)].filter((other) => other.localName === field.localName && isBox(other));
    if (row.length >= (field instanceof HTMLInputElement ? BOX.fewestInRow : 2)) return row;
  }
  return [];
}

function isBox(element: Element): boolean {
  if (!matches(element, BOX_SELECTOR)) return false;
  const { width } = boxOf(element);
  const { maxLength = -1 } = element as Partial<HTMLInputElement>;
  return width > SINK_WIDTH_PX / 2 && (width <= BOX.widthPx || (maxLength > 0 && maxLength <= BOX.characters));
}

export function intakeOf(field: Element): Intake | undefined {
  if (isTerminal(field)) return "terminal";
  if (rowOf(field).length) return "boxes";
  return hasOwnModel(field) ? "model" : undefined;
}

/** The element that has the focus while text goes into this one, which may be a cell or a paragraph of an editor. */
export function hostOf(element: Element): Element {
  if (matches(element, "input, textarea") || !own(element as HTMLElement).isContentEditable) return element;
  return lineage(element).find((at) => isEditor(at)) ?? element;
}

/** The field that is meant by the box around an editor, its drawn text, or the group around a row of boxes. */
export function fieldBehind(element: Element): Element | undefined {
  const inside = [...allElements(element)];
  const editors = inside.filter((at) => isSink(at) || (isEditor(at) && own(at).ariaHidden !== "true"));
  const [firstBox] = inside.filter(isBox);
  if (firstBox && rowOf(firstBox).every((box) => contains(element, box)) && rowOf(firstBox).length) return firstBox;
  if (editors.length === 1) return editors[0];
  return [...allElements()].find((at) => isSink(at) && contains(surfaceOf(at), element));
}
