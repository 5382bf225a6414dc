// What a field of any kind holds, as text.

import { controlOf } from "./describe";
import { editContextOf } from "./editContext";
import { isSecret } from "./secrets";
import { TextMap } from "./textMap";

export function fieldText(element: Element): string {
  switch (controlOf(element)) {
    case "toggle":
      return String(element instanceof HTMLInputElement ? element.checked : element.ariaChecked === "true");
    case "select":
      return [...(element as HTMLSelectElement).selectedOptions].map((option) => option.label).join(", ");
    case "option":
      return String((element as HTMLOptionElement).selected);
    case "text":
    case "picker":
    case "file":
      return (element as HTMLInputElement).value;
    default:
      return editContextOf(element)?.text ?? new TextMap(element).text;
  }
}

/** What an input, a textarea or a select shows, as a reply may give it. */
export function toldValueOf(field: Element): string {
  const value = field instanceof HTMLSelectElement ? fieldText(field) : (field as HTMLInputElement).value;
  return value && isSecret(field) ? "[redacted]" : value;
}
