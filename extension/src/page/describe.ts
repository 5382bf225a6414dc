// What is said of one element: its name, kind, state and value.

import { own } from "../common/members";
import type { Control, ElementInfo, TreeNode } from "../wire.gen";
import { isVisible, lineage, matches, squash } from "./dom";
import { intakeOf, isSink } from "./editors";
import { frameOf } from "./frames";
import { gaugeOf } from "./gauges";
import { guessName, isUsable } from "./guess";
import { labelsOf } from "./labels";
import { shownNameOf } from "./names";
import { refOf } from "./refs";
import { CONTROLS, isEditor, roleOf } from "./roles";
import { isSecret } from "./secrets";
import { shownText, writtenText } from "./text";

/** No reply holds more than this by default. */
const MAX_VALUE = 20_000;
const MAX_SHORT_TEXT = 1000;
const PICKERS = new Set(["date", "datetime-local", "month", "week", "time", "range", "color"]);
const BUTTONS = new Set(["button", "submit", "reset", "image", "hidden"]);
const TOGGLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);

/** ARIA attributes that become states, with the values besides "true" that are worth telling. */
const ARIA_STATES: [attribute: string, state: string, values?: RegExp][] = [
  ["aria-checked", "checked", /^mixed$/],
  ["aria-pressed", "pressed", /^mixed$/],
  ["aria-selected", "selected"],
  ["aria-expanded", "expanded", /^false$/],
  ["aria-current", "current", /^(page|step|location|date|time)$/],
  ["aria-sort", "sort", /^(ascending|descending)$/],
  ["aria-disabled", "disabled"],
  ["aria-readonly", "readonly"],
  ["aria-required", "required"],
  ["aria-invalid", "invalid"],
  ["aria-busy", "busy"],
  ["aria-modal", "modal"],
];

export function describe(element: Element): ElementInfo {
  const role = roleOf(element);
  const name = shownNameOf(element, role);
  const fallback = () => (CONTROLS.has(role) ? guessName(element) : ownText(element));
  return {
    ref: refOf(element),
    role: role || "generic",
    name: (isUsable(name) ? name : fallback()).slice(0, 200),
    tag: tagOf(element),
    control: controlOf(element, role),
    hidden: !isVisible(element) && !isSink(element) && !labelsOf(element).some(isVisible),
    disabled: isDisabled(element),
    inner: frameOf(element),
    secret: isSecret(element),
  };
}

/** Also tells how a field takes text. A cell or a paragraph of an editor can be typed into like a field. */
export function describeField(element: Element, isInEditor = false): ElementInfo {
  const info = describe(element);
  if (isInEditor) info.control = "editor";
  if (info.control === "text" || info.control === "editor") info.intake = intakeOf(element);
  return info;
}

export function tagOf(element: Element): string {
  const { classList, id, localName } = own(element);
  const [firstClass] = classList;
  if (id) return `${localName}#${id}`;
  return firstClass ? `${localName}.${firstClass}` : localName;
}

function ownText(element: Element): string {
  if (!(element instanceof HTMLElement) || own(element).childElementCount >= 20) return "";
  // innerText joins boxes that lie side by side, but it is faster, and has the text of what is hidden.
  const isShort = own(element).textContent.length <= MAX_SHORT_TEXT;
  return ((isShort && shownText(element)) || squash(own(element).innerText)).slice(0, 60);
}

export function controlOf(element: Element, role = roleOf(element)): Control | undefined {
  if (element instanceof HTMLSelectElement) return "select";
  if (element instanceof HTMLOptionElement && element.closest("select")) return "option";
  if (TOGGLES.has(role) || matches(element, "input:is([type=checkbox], [type=radio])")) return "toggle";
  if (element instanceof HTMLTextAreaElement) return "text";
  if (element instanceof HTMLInputElement && !BUTTONS.has(element.type)) {
    if (element.type === "file") return "file";
    return PICKERS.has(element.type) ? "picker" : "text";
  }
  return isEditor(element) ? "editor" : undefined;
}

export function isDisabled(element: Element): boolean {
  return lineage(element).some(
    (at) => own(at).ariaDisabled === "true" || (at.localName !== "fieldset" && matches(at, ":disabled")),
  );
}

export function isReadOnly(element: Element): boolean {
  return matches(element, "input[readonly], textarea[readonly]") || own(element).ariaReadOnly === "true";
}

export function statesOf(element: Element, role: string, tag: string, attributes: string[]): string[] {
  const states = nativeStates(element, role, tag, attributes);
  if (!attributes.some(isAria)) return states;
  for (const [attribute, state, values] of ARIA_STATES) {
    if (!attributes.includes(attribute) || states.includes(state)) continue;
    const value = own(element).getAttribute(attribute) ?? "";
    if (value === "true") states.push(state);
    else if (values?.test(value)) states.push(`${state}=${value}`);
  }
  return states;
}

function isAria(attribute: string): boolean {
  return attribute.startsWith("aria-");
}

function nativeStates(element: Element, role: string, tag: string, attributes: string[]): string[] {
  if (role === "heading") {
    const level = attributes.includes("aria-level") ? (element.ariaLevel ?? "") : tag.slice(1);
    return [`level=${Number.parseInt(level, 10) || 2}`];
  }
  if (role === "progressbar" || role === "meter") return scaleOf(element);
  if (tag === "ol") return numberingOf(element as HTMLOListElement);
  if (tag === "summary") return [element.parentElement?.hasAttribute("open") ? "expanded" : "expanded=false"];
  if (tag === "dialog") return matches(element, ":modal") ? ["modal"] : [];
  if (tag === "button") return matches(element, ":disabled") ? ["disabled"] : [];
  return tag === "input" || tag === "select" || tag === "textarea" ? fieldStates(element as HTMLInputElement) : [];
}

function fieldStates(field: HTMLInputElement): string[] {
  const isMixed = field.type === "checkbox" && field.indeterminate;
  const all = {
    [`type=${field.type}`]: field.type === "file" || (PICKERS.has(field.type) && field.type !== "range"),
    checked: field.checked && !isMixed,
    "checked=mixed": isMixed,
    multiple: field.multiple,
    disabled: matches(field, ":disabled"),
    readonly: field.readOnly,
    required: field.required,
    invalid: matches(field, ":user-invalid"),
  };
  return Object.keys(all).filter((state) => all[state]);
}

/** A bare value would be taken for a percentage. */
function scaleOf(gauge: Element): string[] {
  const { min = 0, max = 100 } = gaugeOf(gauge).scale ?? {};
  if (min) return [`min=${min}`, `max=${max}`];
  return max === 100 ? [] : [`max=${max}`];
}

/** The numbers are told once, so that a new item does not change the line of each one after it. */
function numberingOf(list: HTMLOListElement): string[] {
  const first = list.querySelector(":scope > li");
  const style = first && getComputedStyle(first);
  if (style?.display !== "list-item" || style.listStyleType === "none") return [];
  const start = list.reversed && !list.hasAttribute("start") ? list.childElementCount : list.start;
  return list.reversed ? [`start=${start}`, "reversed"] : [`start=${start}`];
}

/** Adds the element's value to its node, or only that it has one if it is secret. */
export function addValue(node: TreeNode, element: Element, isWhole = false): void {
  const value = currentValue(element, node.role);
  // Asked of an empty field too, so that a password is known before any button reveals it.
  const secret = isSecret(element);
  if (value && secret) node.states = [...(node.states ?? []), "filled"];
  else if (value) node.value = isWhole ? value : value.slice(0, MAX_VALUE);
  if (node.value && node.value.length < value.length) node.length = value.length;
}

function currentValue(element: Element, role: string): string {
  switch (controlOf(element, role)) {
    case "text":
      // A sink mirrors only a part of its editor's text, which is drawn beside it.
      return isSink(element) ? "" : (element as HTMLInputElement).value;
    case "picker":
      return (element as HTMLInputElement).value;
    case "file":
      return [...((element as HTMLInputElement).files ?? [])].map((file) => file.name).join(", ");
    case "select":
      return [...(element as HTMLSelectElement).selectedOptions].map((option) => option.label).join(", ");
    case "editor":
      return writtenText(element).trimEnd();
  }
  if (role === "combobox" && !element.querySelector("input, [role=option]")) return ownText(element);
  return gaugeOf(element).value;
}
