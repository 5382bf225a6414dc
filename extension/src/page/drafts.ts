// The fields that hold something which the person entered and has not sent. What an agent enters never counts.

import { allElements, focused, lineage, matches } from "./dom";
import { editContextOf } from "./editContext";
import { tabState } from "./hook";
import { editedBy, isPersons } from "./person";
import { isEditor } from "./roles";
import { nextTask } from "./tasks";

const EDITORS = "[contenteditable]:not([contenteditable=false])";
const FIELDS = `input:not([type=hidden], [type=submit], [type=button], [type=reset]), textarea, select, ${EDITORS}`;
/** A query is no loss. */
const SEARCHES = "[type=search], [role=searchbox], :is(search, [role=search]) *";
/** A draft is still there while this much of its beginning or its end is. */
const END_LENGTH = 6;

/** What the person left in each field. It is absent until the agent acts, since they may still be typing. */
const drafts = new Map<Element, string | undefined>();
/** What each field held when the tab was last let go. A later hold must not take an agent's input for the person's. */
const atRelease = new WeakMap<Element, string>();
/** The document was there before this script listened to it. */
let hasPast = false;
let isHeld = false;

export function hasDraft(): boolean {
  followRedrawnFields();
  return drafts.entries().some(([field, left = ""]) => {
    const now = contentOf(field);
    const remains = now.includes(left.slice(0, END_LENGTH)) || now.includes(left.slice(-END_LENGTH));
    return now !== "" && remains;
  });
}

/** Comes as the agent begins to act. A draft that it then replaces is gone, and one that it edits is not. */
export function freezeDrafts(): void {
  followRedrawnFields();
  for (const [field, left] of drafts) if (left === undefined) drafts.set(field, contentOf(field));
}

/** A page that draws its form again puts what was entered into new fields. */
function followRedrawnFields(): void {
  for (const [field, left] of drafts) {
    if (field.isConnected) continue;
    drafts.delete(field);
    const content = contentOf(field);
    const successor = content && allFields().find((other) => contentOf(other) === content);
    if (successor) drafts.set(successor, left);
  }
}

export function listenForDrafts(signal: AbortSignal): void {
  const options = { capture: true, signal };
  for (const type of ["beforeinput", "input", "paste", "cut"]) window.addEventListener(type, onEdit, options);
  window.addEventListener("submit", forgetSent, options);
  hasPast = document.readyState !== "loading";
  signal.addEventListener("abort", noteRelease);
}

function noteRelease(): void {
  for (const field of isHeld ? allFields() : []) atRelease.set(field, contentOf(field));
  isHeld = false;
}

/**
 * Finds what was entered before the tab was held. A value alone does not say who set it, but Chrome can undo only what
 * was typed, and :user-valid and :user-invalid match only a field that someone has changed and left.
 */
export function findEarlierDrafts(): void {
  isHeld = true;
  if (!hasPast) return;
  const canUndo = document.queryCommandEnabled("undo");
  if (!canUndo && !navigator.userActivation.hasBeenActive) return;
  const wasEntered = (field: Element) => {
    // A rich editor may keep its own history.
    if (isRich(field)) return canUndo || field === focused();
    const wasLeft = matches(field, ":user-valid, :user-invalid");
    if (!isTyped(field)) return wasLeft;
    // React keeps the default equal to the value.
    return field.value === field.defaultValue ? canUndo && (wasLeft || field === focused()) : canUndo || wasLeft;
  };
  for (const field of allFields()) {
    const isNew = atRelease.get(field) !== contentOf(field);
    if (isNew && !matches(field, SEARCHES) && wasEntered(field)) drafts.set(field, undefined);
  }
}

function allFields(): Element[] {
  return [...allElements().filter(isField)];
}

function isField(element: Element): boolean {
  return matches(element, FIELDS) || isEditor(element);
}

function isRich(field: Element): boolean {
  return matches(field, EDITORS) || isEditor(field);
}

function onEdit(event: Event): void {
  if (!tabState || tabState.acting) return;
  const field = lineage(editedBy(event)).find(isField) ?? (document.designMode === "on" ? document.body : undefined);
  if (!field) return;
  // A script's execCommand causes a trusted input event too, but none before it.
  const isSign = event.type !== "input" || (!tabState.isAgentsTurn && !isTyped(field) && !isRich(field));
  if (!isPersons(event) || !isSign || matches(field, SEARCHES)) return;
  drafts.set(field, undefined);
}

/** A form that the page sends by script may not arrive, so its fields count until they are emptied. */
async function forgetSent(event: Event): Promise<void> {
  const form = event.target;
  await nextTask();
  if (event.defaultPrevented) return;
  for (const field of drafts.keys()) {
    if (((field as HTMLInputElement).form ?? field.closest("form")) === form) drafts.delete(field);
  }
}

function isTyped(field: Element): field is HTMLInputElement | HTMLTextAreaElement {
  return matches(field, "textarea, input:read-write:not([type^=date], [type=time], [type=month], [type=week])");
}

/** Empty for a field that holds nothing to lose. */
function contentOf(field: Element): string {
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    const isAsLoaded = options.every(
      (option, i) => option.selected === option.defaultSelected || (!i && option.selected),
    );
    const leftDefault = options.some((option) => option.defaultSelected && !option.selected);
    return isAsLoaded && !leftDefault ? "" : `[${[...field.selectedOptions].map(({ index }) => index)}]`;
  }
  if (field instanceof HTMLInputElement && /^(checkbox|radio)$/.test(field.type)) {
    return field.checked === field.defaultChecked ? "" : String(field.checked);
  }
  return (editContextOf(field)?.text ?? (field as HTMLInputElement).value ?? field.textContent).trim();
}
