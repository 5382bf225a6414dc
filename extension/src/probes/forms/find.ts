// A page's forms and their fields. Fields in no form element are one form, as they are to the person who fills them.

import {
  allElements,
  contains,
  controlOf,
  describe,
  isReadOnly,
  isVisible,
  lineage,
  matches,
  refOf,
  roleOf,
} from "../../page/kit";
import type { AuditScope, Form, FormField, Forms } from "../../wire.gen";
import { framesIn, isWithin, resolvePart } from "../a11y/scope";

const FIELDS = "select, textarea, input:not([type=button], [type=submit], [type=reset], [type=image])";
const VERBS =
  "submit|send|save|sign (in|up)|log ?in|register|continue|next|create|add|apply|subscribe|search|update|join";
/** The verb is a word of its own, and one of the label's first three. */
const SENDS = new RegExp(`^(\\S+ ){0,2}\\W*(${VERBS})\\b(?!\\.\\w| page)`, "i");
/** A button outside the part of the page that the fields are in does not send them. */
const PARTS = "main, dialog, aside, nav, header, [role=main], [role=dialog], [role=search], [role=navigation]";

export function findForms(asked: AuditScope): Forms {
  const scope = resolvePart(asked);
  const all = [...allElements()];
  const fields = all.filter((element) => isField(element) && isWithin(scope, element));
  const groups = Map.groupBy(fields, (field) => (field as HTMLInputElement).form ?? field.closest("form"));
  const buttons = all.filter((element) => roleOf(element) === "button" && isVisible(element));
  const forms = [...groups].map(([form, own]): Form => {
    const holder = form ?? lineage(own[0]).find((at) => at !== own[0] && own.every((field) => contains(at, field)));
    const submit = submitOf(form, holder ?? document.body, buttons);
    const action = submit?.getAttribute("formaction") ?? form?.getAttribute("action") ?? "";
    return {
      element: describe(holder ?? document.body),
      fields: own.map(fieldOf),
      submit: submit && refOf(submit),
      action: form ? URL.parse(action, document.baseURI)?.href : undefined,
    };
  });
  return { forms, frames: framesIn(scope) };
}

function isField(element: Element): boolean {
  return matches(element, FIELDS) || (element.hasAttribute("contenteditable") && controlOf(element) === "editor");
}

/** A form's own submit button, or else the nearest button that says that it sends. */
function submitOf(form: HTMLFormElement | null, holder: Element, buttons: Element[]): Element | undefined {
  const own = buttons.filter((button) => ((button as HTMLButtonElement).form ?? button.closest("form")) === form);
  const saying = own.filter((button) => SENDS.test(describe(button).name ?? ""));
  const submits = own.filter((button) => form && /^(submit|image)$/.test((button as HTMLButtonElement).type));
  const partOf = (element: Element) => lineage(element).find((at) => matches(at, PARTS));
  const near = saying.filter((button) => contains(holder, button) || partOf(button) === partOf(holder));
  const nearest = lineage(holder).flatMap((around) => near.filter((button) => contains(around, button)));
  return submits.find((button) => saying.includes(button)) ?? submits[0] ?? nearest[0];
}

function fieldOf(element: Element): FormField {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const described = describe(element);
  const isEditor = described.control === "editor";
  const options = element instanceof HTMLSelectElement ? [...element.options] : undefined;
  return {
    element: described,
    type: element instanceof HTMLInputElement ? element.type : isEditor ? "editor" : element.localName,
    name: attribute("name") ?? "",
    hints: ["autocomplete", "name", "id", "inputmode"].map(attribute).join(" "),
    required: matches(element, "[required], [aria-required=true]"),
    minLength: Math.max(0, (element as HTMLInputElement).minLength || 0),
    maxLength: Math.max(0, (element as HTMLInputElement).maxLength || 0),
    min: attribute("min"),
    max: attribute("max"),
    step: attribute("step"),
    pattern: attribute("pattern"),
    placeholder: attribute("placeholder"),
    options: options?.filter((option) => !matches(option, ":disabled")).map((option) => option.value),
    unfillable: obstacleOf(element, !!described.hidden, !!described.disabled),
  };
}

function obstacleOf(field: Element, isHidden: boolean, isDisabled: boolean): string | undefined {
  const obstacles = {
    "hidden input": matches(field, "[type=hidden]"),
    "file input": matches(field, "[type=file]"),
    disabled: isDisabled,
    "read-only": isReadOnly(field),
    "not visible":
      isHidden || !!field.closest("[aria-hidden=true], [inert]") || field.getBoundingClientRect().right < 0,
    // It takes only its own options, and drops any other text.
    "a custom picker": matches(field, "input[role=combobox]"),
  };
  return Object.entries(obstacles).find(([, applies]) => applies)?.[0];
}
