// Hears what the person does in a recorded tab. Each gesture is reported at once, since it may end the document.

import { CONTROLS, controlOf, describe, elementAt, focused, lineage, report, roleOf, tabState } from "../../page/kit";
import type { Gesture } from "../../wire.gen";
import { durableTargets } from "./durable";

/** A pointer that moves further between down and up was selecting or dragging. */
const SLOP = 10;
const COMMANDS = /^(Enter|Escape|Arrow(Up|Down))$/;
const WIDGET_KEYS = /^(Enter|Escape| |Arrow\w+|Home|End|Delete)$/;

/** The target is taken as the pointer goes down: a menu may open, and hide or rename it, before it comes up. */
let pressed: { target: string; x: number; y: number } | undefined;
let dragged: string | undefined;
/** Typing can change a field's name, but it is one step. */
let typedInto: { field: Element; target: string } | undefined;
let isListening = false;

export function listen(): undefined {
  if (isListening) return;
  isListening = true;
  onTrusted("mousedown", ({ detail, button }) => detail === 2 && button === 0 && pressed && clicked(0, 2));
  onTrusted("pointerdown", press);
  onTrusted(
    "pointerup",
    ({ x, y, button }) => pressed && Math.hypot(x - pressed.x, y - pressed.y) < SLOP && clicked(button),
  );
  onTrusted("input", fill);
  onTrusted("keydown", key);
  onTrusted("dragstart", () => {
    dragged = pressed?.target;
  });
  onTrusted("drop", (event) => {
    const [onto, target] = [elementAt(event), dragged];
    dragged = undefined;
    if (onto && target) reportGesture({ kind: "drag", target, values: [targetOf(onto)] });
  });
}

function onTrusted<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => unknown,
): void {
  addEventListener(type, (event) => event.isTrusted && tabState?.recording && listener(event), true);
}

function reportGesture(gesture: Omit<Gesture, "at">): void {
  report({ gesture: { ...gesture, at: Date.now(), inFrame: window !== top } });
}

function targetOf(element: Element): string {
  return durableTargets(element)[0] ?? "";
}

function press(event: PointerEvent): void {
  const line = lineage(elementAt(event));
  const holder = line.find((at) => CONTROLS.has(roleOf(at)) || (at instanceof HTMLLabelElement && at.control));
  const element = holder ?? line.find((at) => !(at instanceof SVGElement));
  pressed = element && !isFilledInstead(element) ? { target: targetOf(element), x: event.x, y: event.y } : undefined;
}

/** What comes of a click on a native field is an input event, and that is the step. A combobox opens on the click. */
function isFilledInstead(element: Element): boolean {
  if (element instanceof HTMLLabelElement || element.closest("select")) return true;
  const isNative = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  return isNative && !!controlOf(element) && !element.readOnly && element.role !== "combobox";
}

function clicked(button: number, count = 1): void {
  const target = pressed?.target;
  // The second release of a double click is no click of its own.
  if (count === 2) pressed = undefined;
  reportGesture({ kind: "click", target, button, count });
}

function fill(event: Event): void {
  const origin = event.composedPath()[0];
  const field = origin instanceof Element && controlOf(origin) ? origin : focused();
  const control = field && controlOf(field);
  if (!field || !control) return;
  if (control === "file") {
    reportGesture({ kind: "unrecorded", values: ["chose a file"] });
    return;
  }
  if (typedInto?.field !== field) typedInto = { field, target: targetOf(field) };
  const { secret, name } = describe(field);
  const held = secret ? { secret: name || "secret" } : { values: valuesOf(field) };
  reportGesture({ kind: "fill", target: typedInto.target, control, ...held });
}

function valuesOf(field: Element): string[] {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.label);
  if (controlOf(field) === "toggle") return [String((field as HTMLInputElement).checked)];
  return [(field as Partial<HTMLInputElement>).value ?? (field as HTMLElement).innerText.trimEnd()];
}

/** Keys that only edit or move the focus are left out: the value is recorded, and each step finds its own target. */
function key(event: KeyboardEvent): void {
  const element = focused();
  const control = element && controlOf(element);
  const isMultiline = control === "editor" || element instanceof HTMLTextAreaElement;
  const isNativeField = !!control && (element instanceof HTMLInputElement || element instanceof HTMLSelectElement);
  const isCommand = control === "text" ? COMMANDS.test(event.key) : event.key === "Enter";
  const isWanted = isMultiline
    ? event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey))
    : isNativeField
      ? isCommand
      : WIDGET_KEYS.test(event.key);
  if (!isWanted || event.isComposing) return;
  const held = ["Alt", "Control", "Meta", "Shift"].filter((modifier) => event.getModifierState(modifier));
  const target = element && element !== document.body ? targetOf(element) : undefined;
  reportGesture({ kind: "press", target, values: [[...held, event.key === " " ? "Space" : event.key].join("+")] });
}
