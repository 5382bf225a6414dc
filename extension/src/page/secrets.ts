// Fields whose values no reply may show. Each value is reported, so that it stays hidden wherever the page puts it next.

import { own } from "../common/members";
import { report } from "./connection";
import { tabState } from "./hook";
import { labelsOf } from "./labels";
import { isCardNumber, isSecretName } from "./secretText";

type Field = HTMLInputElement | HTMLTextAreaElement;

const AUTOCOMPLETE = /password|one-time-code|cc-number|cc-csc/i;
const NEVER_SECRET = /^(checkbox|radio|submit|button|reset|file)$/;
/** A shorter value is in other fields by chance. */
const MIN_DISTINCT = 4;
const MAX_LENGTH = 1000;

/** A "show password" button makes the field a text field, but no less secret. */
const wasPassword = new WeakSet<Element>();

/** The latest value of each secret field, and the field that each such value was in. */
const latest = new WeakMap<Field, string>();
const sources = new Map<string, WeakRef<Field>>();

export function isSecret(element: Element): boolean {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
  if (!isSecretField(element)) return holdsKnownSecret(element);
  remember(element);
  return true;
}

/** What the person types may be gone from its field before any call looks. */
export function listenForSecrets(signal: AbortSignal): void {
  const onInput = (event: Event) => tabState?.acting === false && isSecret(event.composedPath()[0] as Element);
  window.addEventListener("input", onInput, { capture: true, signal });
}

/** A "show password" button may put another field in the first one's place. */
function holdsKnownSecret(field: Field): boolean {
  const source = sources.get(field.value);
  if (!source || NEVER_SECRET.test(field.type)) return false;
  const isSuccessor = !source.deref()?.checkVisibility();
  if (isSuccessor && field.value.length >= MIN_DISTINCT) wasPassword.add(field);
  return isSuccessor || field.value.length >= MIN_DISTINCT;
}

function remember(field: Field): void {
  const [{ value }, before] = [field, latest.get(field)];
  // Dots or stars stand in for a secret that the page does not have.
  if (before?.startsWith(value) || value.length > MAX_LENGTH || !/[\p{L}\p{N}]/u.test(value) || isCodeBox(field))
    return;
  const grewFrom = before && value.startsWith(before) ? before : undefined;
  if (grewFrom) sources.delete(grewFrom);
  latest.set(field, value);
  sources.set(value, new WeakRef(field));
  report({ secret: { value, grewFrom } });
}

function isSecretField(element: Field): boolean {
  if (element.type === "password") wasPassword.add(element);
  if (wasPassword.has(element)) return true;
  if (NEVER_SECRET.test(element.type)) return false;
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
  return own(group).querySelectorAll('[maxlength="1"]').length > 3;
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
