// Form fields: focusing one to type, setting one whole, and reading back what it holds.

import type { Caret, Expectation, Focusing, Held, SetResult, Setting, Typing } from "../wire.gen";
import { controlOf } from "./describe";
import { contains, focused, matches, selectKnown, squash } from "./dom";
import { editWithKey, insertText } from "./editing";
import { CTRL, fire, META } from "./events";
import { moveFocus } from "./focus";
import { pressKeys, sendKey } from "./keyboard";
import { elementOf, stillThere } from "./refs";
import type { PageRequest } from "./request";
import { isSecret } from "./secrets";
import { drain, nextTask } from "./tasks";
import { beginTyping, endTyping } from "./typing";

const MAX_CHOICES = 20;
const FORMATS: Record<string, string> = {
  date: "2026-12-31",
  time: "23:59",
  "datetime-local": "2026-12-31T23:59",
  month: "2026-12",
  week: "2026-W52",
  color: "#3366ff",
};

/** The value at which each field last had its change event, or was focused. */
const committed = new WeakMap<Element, string>();
const valueAtFocus = new WeakMap<Element, string>();

export async function focusField({ ref, caret }: Focusing): Promise<boolean> {
  const element = elementOf(ref);
  if (focused() !== element) committed.set(element, textOf(element));
  valueAtFocus.set(element, textOf(element));
  moveFocus(element);
  await nextTask();
  if (!contains(element, focused())) return false;
  if (!caret) return true;
  await placeCaret(element, caret);
  beginTyping(element);
  return true;
}

export async function typeInto(
  { focusing, keys = [], text, expected }: Typing,
  request: PageRequest,
): Promise<Held | undefined> {
  const isFocused = await focusField(focusing);
  if (!isFocused) return undefined;
  await (text === undefined ? pressKeys(keys, request) : insertText(text, request));
  await drain();
  return readBack(expected);
}

/** An editor that keeps its own selection, and only part of its text in the DOM, must hear the shortcut. */
async function placeCaret(element: Element, caret: Caret): Promise<void> {
  const isMac = navigator.platform.startsWith("Mac");
  const modifiers = isMac ? META : CTRL;
  const end = isMac ? { key: "ArrowDown", code: "ArrowDown", keyCode: 40 } : { key: "End", code: "End", keyCode: 35 };
  const stroke = { ...(caret === "all" ? { key: "a", code: "KeyA", keyCode: 65 } : end), modifiers };
  const isEditor = controlOf(element) === "editor";
  const runsDefault = isEditor ? await sendKey("keydown", stroke) : true;
  if (runsDefault) await editWithKey(caret === "all" ? "a" : "End", CTRL);
  if (isEditor) await sendKey("keyup", stroke);
  await drain();
}

/** Sends the change event that Enter causes. Chrome does not know that it was sent, and would repeat it on blur. */
export async function sendChangeEvent(field: HTMLInputElement): Promise<void> {
  const { value } = field;
  if ((committed.get(field) ?? value) === value) return;
  committed.set(field, value);
  await fire(field, new Event("change", { bubbles: true }));
  const root = field.getRootNode();
  const swallow = (event: Event) => {
    if (event.target !== field || !event.isTrusted) return;
    root.removeEventListener("change", swallow, true);
    if (field.value === value) event.stopImmediatePropagation();
  };
  root.addEventListener("change", swallow, true);
}

export async function setValue({ ref, values }: Setting, request: PageRequest): Promise<SetResult> {
  const element = elementOf(ref);
  const field = element instanceof HTMLOptionElement ? element.closest("select") : element;
  if (!field) return {};
  const result =
    field instanceof HTMLSelectElement
      ? prepareSelection(field, element, values)
      : preparePickerValue(field as HTMLInputElement, values[0] ?? "");
  if (typeof result !== "function") return result;
  await request.beforeInput();
  valueAtFocus.set(field, textOf(field));
  moveFocus(field);
  result();
  await fire(field, new Event("input", { bubbles: true, composed: true }));
  await fire(field, new Event("change", { bubbles: true }));
  return {};
}

/** Returns the change to make, or why there is none. */
function prepareSelection(select: HTMLSelectElement, element: Element, values: string[]): SetResult | (() => void) {
  const chosen = element instanceof HTMLOptionElement ? [element] : values.map((value) => optionFor(select, value));
  const bad = chosen.findIndex((option, i) => !option || matches(option, ":disabled") || (i > 0 && !select.multiple));
  if (bad >= 0) {
    const accepts = [...select.options].filter((option) => !matches(option, ":disabled")).map((option) => option.label);
    return { refused: values[bad] ?? "", accepts: accepts.slice(0, MAX_CHOICES) };
  }
  return () => {
    for (const option of select.options) option.selected = chosen.includes(option);
  };
}

function optionFor(select: HTMLSelectElement, value: string): HTMLOptionElement | undefined {
  const options = [...select.options];
  return (
    options.find((option) => squash(option.label) === value) ??
    options.find((option) => option.value === value) ??
    options.find((option) => squash(option.label).toLowerCase() === squash(value).toLowerCase())
  );
}

function preparePickerValue(input: HTMLInputElement, value: string): SetResult | (() => void) {
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = value;
  if (!isSamePickerValue(trial, value)) {
    const range = `${input.min || 0} to ${input.max || 100} in steps of ${input.step || 1}`;
    return { refused: value, accepts: [FORMATS[input.type] ?? range] };
  }
  // React notices a change only if its own setter did not see it, and from this world it does not.
  return () => {
    input.value = value;
  };
}

function isSamePickerValue({ type, value: held }: HTMLInputElement, wanted: string): boolean {
  if (type === "range") return wanted !== "" && Number(held) === Number(wanted);
  if (type === "datetime-local") return held === wanted || (held !== "" && Date.parse(held) === Date.parse(wanted));
  return held.toLowerCase() === wanted.toLowerCase();
}

export function readBack({ ref, values, suffix }: Expectation): Held {
  const dropped = endTyping();
  const element = stillThere(ref);
  if (!element) return { gone: true, dropped, matches: false, length: 0 };
  const value = textOf(element);
  return {
    matches: hasValue(element, value, values, !!suffix),
    reformatted:
      !!withoutFormatting(value) &&
      (suffix
        ? withoutFormatting(value).endsWith(withoutFormatting(values[0]))
        : withoutFormatting(value) === withoutFormatting(values[0])),
    value: isSecret(element) ? undefined : value.slice(0, 1000),
    length: [...value].length,
    // CodeMirror stands a gap in for the lines that are out of view.
    partial: !!element.querySelector(".cm-gap"),
    dropped,
    untouched: valueAtFocus.get(element) === value,
    invalid: isSecret(element) ? undefined : (element as Partial<HTMLInputElement>).validationMessage,
  };
}

/** A point or comma between digits is part of a number. */
function withoutFormatting(text = ""): string {
  return text.toLowerCase().replace(/(?<=\d)([.,])(?=\d{1,2}\b)|[^\p{L}\p{N}]/gu, "$1");
}

function hasValue(element: Element, value: string, wanted: string[], isSuffix: boolean): boolean {
  const [text = ""] = wanted;
  if (element instanceof HTMLSelectElement) {
    const chosen = new Set(wanted.map((one) => optionFor(element, one)));
    return (
      element.selectedOptions.length === chosen.size &&
      [...element.selectedOptions].every((option) => chosen.has(option))
    );
  }
  if (controlOf(element) === "picker") return isSamePickerValue(element as HTMLInputElement, text);
  return isSuffix ? value.endsWith(text) : value === text;
}

function textOf(element: Element): string {
  switch (controlOf(element)) {
    case "toggle":
      return String(element instanceof HTMLInputElement ? element.checked : element.ariaChecked === "true");
    case "select":
      return [...(element as HTMLSelectElement).selectedOptions].map((option) => option.label).join(", ");
    case "option":
      return String((element as HTMLOptionElement).selected);
    case "editor":
      return linesOf(element)
        .join("\n")
        .replaceAll("\u00a0", " ")
        .replace(/[\u200b\ufeff]/g, "");
    default:
      return (element as Partial<HTMLInputElement>).value ?? "";
  }
}

/** innerText doubles the breaks between paragraphs, and counts the <br> that only keeps an empty line open. */
function linesOf(block: Element): string[] {
  const lines: string[] = [];
  let open: string | undefined;
  const visit = (node: Node) => {
    if (node instanceof Text) open = (open ?? "") + node.data;
    if (!(node instanceof Element) || matches(node, '[aria-hidden="true"], .cm-gap')) return;
    const isBlock = node.localName !== "br" && !getComputedStyle(node).display.startsWith("inline");
    if (node.localName === "br" || (isBlock && open !== undefined)) {
      lines.push(open ?? "");
      open = undefined;
    }
    if (isBlock) lines.push(...linesOf(node));
    else node.childNodes.forEach(visit);
  };
  block.childNodes.forEach(visit);
  return open === undefined ? lines : [...lines, open];
}

export function hasUnsavedInput(): boolean {
  const isChanged = (field: HTMLInputElement) =>
    /checkbox|radio/.test(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  const wasTypedInto = (field: Element) =>
    valueAtFocus.has(field) && valueAtFocus.get(field) !== textOf(field) && textOf(field) !== "";
  const fields = selectKnown("input:not([type=range], [type=color]), textarea") as HTMLInputElement[];
  return fields.some(isChanged) || selectKnown("input, textarea, select, [contenteditable]").some(wasTypedInto);
}
