// What a field held when it took the focus, which decides whether it has changed.

import { focused, selectKnown } from "./dom";
import { fire } from "./events";
import { fieldText } from "./fieldText";

/** The value at which each field last had its change event, or was focused. */
const committed = new WeakMap<Element, string>();
const valueAtFocus = new WeakMap<Element, string>();

/** Comes before a field is given the focus in order to change it. */
export function noteFocusing(field: Element): void {
  const text = fieldText(field);
  if (focused() !== field) committed.set(field, text);
  valueAtFocus.set(field, text);
}

export function wasUntouched(field: Element): boolean {
  return valueAtFocus.get(field) === fieldText(field);
}

/** Sends the events of a value that the browser's own control would have set. */
export async function announceValue(field: Element, types = ["input", "change"]): Promise<void> {
  for (const type of types) await fire(field, new Event(type, { bubbles: true, composed: type === "input" }));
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

export function hasUnsavedInput(): boolean {
  const isChanged = (field: HTMLInputElement) =>
    /checkbox|radio/.test(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  const wasTypedInto = (field: Element) =>
    valueAtFocus.has(field) && valueAtFocus.get(field) !== fieldText(field) && fieldText(field) !== "";
  const fields = selectKnown("input:not([type=range], [type=color]), textarea") as HTMLInputElement[];
  return fields.some(isChanged) || selectKnown("input, textarea, select, [contenteditable]").some(wasTypedInto);
}
