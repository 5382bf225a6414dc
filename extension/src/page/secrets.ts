// Fields whose values no reply may show. Each value is reported, so that it stays hidden wherever the page puts it next.

import { own } from "../common/members";
import { report } from "./connection";
import { lineage } from "./dom";
import { tabState } from "./hook";
import { labelsOf } from "./labels";
import { editedBy } from "./person";
import { isCardNumber, isSecretName } from "./secretText";

type Field = HTMLInputElement | HTMLTextAreaElement;

const AUTOCOMPLETE = /password|one-time-code|cc-number|cc-csc/i;
const NEVER_SECRET = /^(checkbox|radio|submit|button|reset|file)$/;
/** A shorter value is in other fields by chance. */
const MIN_DISTINCT = 4;
const MAX_LENGTH = 1000;
/** Each box of a code may have wrappers of its own. */
const LEVELS_TO_ROW = 4;

/** A "show password" button makes the field a text field, but no less secret. */
const wasPassword = new WeakSet<Element>();

/** The latest value of each secret field, and the field that each such value was in. */
const latest = new WeakMap<Element, { value: string; hasShrunk: boolean }>();
const sources = new Map<string, WeakRef<Element>>();

export function isSecret(element: Element): boolean {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    if (!isSecretField(element)) return holdsKnownSecret(element);
    if (!isCodeBox(element)) remember(element, element.value);
    return true;
  }
  const isMaskedEditor = element instanceof HTMLElement && own(element).isContentEditable && isMasked(element);
  if (isMaskedEditor) remember(element, own(element).textContent);
  return isMaskedEditor;
}

/** What is typed may be gone from its field, and a password may have been revealed, before any call looks. */
export function listenForSecrets(signal: AbortSignal): void {
  for (const type of ["input", "change"]) window.addEventListener(type, onEdit, { capture: true, signal });
  revealing.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  signal.addEventListener("abort", () => revealing.disconnect());
}

const revealing = new MutationObserver((records) => {
  for (const { target, oldValue } of records)
    if (oldValue?.toLowerCase() === "password") wasPassword.add(target as Element);
});

function onEdit(event: Event): void {
  const field = editedBy(event);
  // The agent's own keys are too many to report one by one.
  if (field && tabState && (!tabState.acting || event.type === "change")) isSecret(field);
}

/** A "show password" button may put another field in the first one's place. */
function holdsKnownSecret(field: Field): boolean {
  const source = sources.get(field.value);
  if (!source || NEVER_SECRET.test(field.type)) return false;
  const isSuccessor = !source.deref()?.checkVisibility();
  if (isSuccessor && field.value.length >= MIN_DISTINCT) wasPassword.add(field);
  return isSuccessor || field.value.length >= MIN_DISTINCT;
}

function remember(field: Element, value: string): void {
  const before = latest.get(field);
  // Dots or stars stand in for a secret that the page does not have.
  if (before?.value === value || value.length > MAX_LENGTH || !/[\p{L}\p{N}]/u.test(value)) return;
  const hasShrunk = !!before?.value.startsWith(value);
  // A step on the way is forgotten. The value that deleting began from is not, for it may have been the right one.
  const isStep = hasShrunk ? before?.hasShrunk : !!before && value.startsWith(before.value);
  const replaces = isStep ? before?.value : undefined;
  if (replaces) sources.delete(replaces);
  latest.set(field, { value, hasShrunk });
  sources.set(value, new WeakRef(field));
  report({ secret: { value, replaces } });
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
  const groups = [field.closest("form, fieldset, div") ?? field, ...lineage(field).slice(1, 1 + LEVELS_TO_ROW)];
  return groups.some((group) => own(group).querySelectorAll('[maxlength="1"]').length > 3);
}

function namesOf(field: Field): (string | null)[] {
  const labels = [...labelsOf(field), ...(field.ariaLabelledByElements ?? [])];
  const labelTexts = labels.map((label) => label.textContent.slice(0, 100));
  return [field.name, field.id, field.ariaLabel, field.placeholder, ...labelTexts];
}

/** A style can draw a text field's characters as dots. */
function isMasked(field: Element): boolean {
  const mask = getComputedStyle(field).getPropertyValue("-webkit-text-security");
  return mask !== "" && mask !== "none";
}
