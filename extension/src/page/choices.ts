// Selects and pickers, which are set whole, as their own popups would set them.

import type { SetResult, Setting, Twin } from "../wire.gen";
import { announceValue, noteFocusing } from "./changeEvents";
import { matches, squash } from "./dom";
import { moveFocus } from "./focus";
import { elementOf, refOf } from "./refs";
import type { PageRequest } from "./request";

const MAX_CHOICES = 20;
const FORMATS: Record<string, string> = {
  date: "2026-12-31",
  time: "23:59",
  "datetime-local": "2026-12-31T23:59",
  month: "2026-12",
  week: "2026-W52",
  color: "#3366ff",
};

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
  noteFocusing(field);
  moveFocus(field);
  result();
  await announceValue(field);
  return {};
}

/** Returns the change to make, or why there is none. */
function prepareSelection(select: HTMLSelectElement, element: Element, values: string[]): SetResult | (() => void) {
  const candidates =
    element instanceof HTMLOptionElement ? [[element]] : values.map((value) => optionsFor(select, value));
  const twins = candidates.find((options) => options.length > 1);
  if (twins) return { twins: twins.slice(0, MAX_CHOICES).map(describeOption) };
  const chosen = candidates.map(([option]) => option);
  const bad = chosen.findIndex((option, i) => !option || matches(option, ":disabled") || (i > 0 && !select.multiple));
  if (bad >= 0) {
    const accepts = [...select.options].filter((option) => !matches(option, ":disabled")).map((option) => option.label);
    return { refused: values[bad] ?? "", accepts: accepts.slice(0, MAX_CHOICES) };
  }
  return () => {
    for (const option of select.options) option.selected = chosen.includes(option);
  };
}

/** A list often repeats its popular choices at the top. Options with the same value are one choice. */
function optionsFor(select: HTMLSelectElement, value: string): HTMLOptionElement[] {
  const tests = [
    (option: HTMLOptionElement) => squash(option.label) === value,
    (option: HTMLOptionElement) => option.value === value,
    // So a snapshot names options that share a label.
    (option: HTMLOptionElement) => squash(`${option.label} (${option.closest("optgroup")?.label})`) === value,
    (option: HTMLOptionElement) => squash(option.label).toLowerCase() === squash(value).toLowerCase(),
  ];
  const found = tests.map((test) => [...select.options].filter(test)).find((options) => options.length) ?? [];
  const enabled = found.filter((option) => !matches(option, ":disabled"));
  return enabled.filter((option) => enabled.find((other) => other.value === option.value) === option);
}

function describeOption(option: HTMLOptionElement): Twin {
  return { ref: refOf(option), group: option.closest("optgroup")?.label, value: option.value };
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

export function holdsChoice(element: Element, wanted: string[]): boolean {
  if (!(element instanceof HTMLSelectElement)) return isSamePickerValue(element as HTMLInputElement, wanted[0] ?? "");
  const selected = [...element.selectedOptions];
  const isSelected = (value: string) =>
    selected.some(
      (option) =>
        option.value === value ||
        squash(option.label) === value ||
        optionsFor(element, value).some((meant) => meant.value === option.value),
    );
  return selected.length === new Set(wanted).size && wanted.every(isSelected);
}
