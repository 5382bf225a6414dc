// What a field of any kind holds, as text.

import { controlOf } from "./describe";
import { editContextOf } from "./editContext";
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
