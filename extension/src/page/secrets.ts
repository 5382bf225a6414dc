// Fields whose values never leave the page.

import { labelsOf } from "./labels";
import { isCardNumber, isSecretName } from "./secretText";

type Field = HTMLInputElement | HTMLTextAreaElement;

const AUTOCOMPLETE = /password|one-time-code|cc-number|cc-csc/i;

/** A "show password" button makes the field a text field, but no less secret. */
const wasPassword = new WeakSet<Element>();

export function isSecret(element: Element): boolean {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
  if (element.type === "password") wasPassword.add(element);
  if (wasPassword.has(element)) return true;
  if (/^(checkbox|radio|submit|button|reset|file)$/.test(element.type)) return false;
  return (
    isCodeBox(element) ||
    AUTOCOMPLETE.test(element.getAttribute("autocomplete") ?? "") ||
    namesOf(element).some((name) => name && isSecretName(name)) ||
    isCardNumber(element.value) ||
    isMasked(element)
  );
}

/** One of a row of boxes that each take one character of a code. */
function isCodeBox(field: Field): boolean {
  if (field.maxLength !== 1) return false;
  const group = field.closest("form, fieldset, div") ?? field;
  return group.querySelectorAll('[maxlength="1"]').length > 3;
}

function namesOf(field: Field): (string | null)[] {
  const labels = [...labelsOf(field), ...(field.ariaLabelledByElements ?? [])];
  const labelTexts = labels.map((label) => label.textContent.slice(0, 100));
  return [field.name, field.id, field.ariaLabel, field.placeholder, ...labelTexts];
}

/** A style can draw a text field's characters as dots. */
function isMasked(field: Field): boolean {
  const mask = getComputedStyle(field).getPropertyValue("-webkit-text-security");
  return mask !== "" && mask !== "none";
}
