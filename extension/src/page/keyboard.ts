// Keystrokes, with the default effects that Chrome gives only to real ones.

import type { Keystroke } from "../wire.gen";
import { controlOf } from "./describe";
import { focused, lineage, matches } from "./dom";
import { edit, editWithKey, isEditable } from "./editing";
import { ALT, BUBBLING, CTRL, fire, META, modifierInit, SHIFT } from "./events";
import { sendChangeEvent } from "./fields";
import { moveFocus, pressTab, radioGroup } from "./focus";
import { announceFocus } from "./focusEvents";
import type { PageRequest } from "./request";
import { scrollerFor } from "./scroll";
import { scrollAmong } from "./scrolling";
import { nextTask } from "./tasks";

const MODIFIER_KEYS: [number, Keystroke][] = [
  [CTRL, { key: "Control", code: "ControlLeft", keyCode: 17 }],
  [ALT, { key: "Alt", code: "AltLeft", keyCode: 18 }],
  [META, { key: "Meta", code: "MetaLeft", keyCode: 91 }],
  [SHIFT, { key: "Shift", code: "ShiftLeft", keyCode: 16 }],
];
const BUTTONS = "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image], [type=file])";
const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
const LINE_PX = 40;

export async function pressKeys(strokes: Keystroke[], request: PageRequest): Promise<void> {
  for (const [i, stroke] of strokes.entries()) {
    if (i) await nextTask().then(announceFocus);
    await request.beforeInput();
    const modifiers = MODIFIER_KEYS.filter(([bit]) => (stroke.modifiers ?? 0) & bit).map(([, key]) => key);
    for (const key of modifiers) await sendKey("keydown", { ...key, modifiers: stroke.modifiers });
    await press(stroke);
    for (const key of modifiers.reverse()) await sendKey("keyup", key);
  }
}

/** Sends one key event to wherever the focus is now, and answers whether its default may go ahead. */
export function sendKey(type: string, { key, code, keyCode, text, modifiers }: Keystroke): Promise<boolean> {
  const charCode = type === "keypress" ? (text?.charCodeAt(0) ?? 0) : 0;
  const legacy = { keyCode: charCode || keyCode, which: charCode || keyCode, charCode };
  return fire(keyTarget(), new KeyboardEvent(type, { ...BUBBLING, ...modifierInit(modifiers), ...legacy, key, code }));
}

function keyTarget(): Element {
  return focused() ?? document.documentElement;
}

async function press(stroke: Keystroke): Promise<void> {
  const pressedOn = keyTarget();
  const isAllowed = (await sendKey("keydown", stroke)) && (!stroke.text || (await sendKey("keypress", stroke)));
  if (isAllowed) await runDefaultAction(keyTarget(), stroke);
  const isReleased = await sendKey("keyup", stroke);
  const isToggled = stroke.key === " " && matches(pressedOn, `${BUTTONS}, input:is([type=checkbox], [type=radio])`);
  if (isAllowed && isReleased && isToggled) (pressedOn as HTMLElement).click();
}

async function runDefaultAction(element: Element, stroke: Keystroke): Promise<unknown> {
  const { key, text, modifiers = 0 } = stroke;
  if (key === "Tab") return pressTab(!!(modifiers & SHIFT));
  if (key === "Escape") return closeTopLayer(element);
  if (key === "Enter") return pressEnter(element, !!(modifiers & SHIFT));
  const hasStepped = text ? false : await stepWithArrow(element, key);
  if (hasStepped) return;
  if (isEditable(element)) return text ? edit("insertText", text) : editWithKey(key, modifiers);
  if (!matches(element, key === " " ? `${BUTTONS}, input, select` : "select")) scroll(element, stroke);
}

/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission */
async function pressEnter(element: Element, withShift: boolean): Promise<unknown> {
  if (matches(element, `${BUTTONS}, a[href]`)) return (element as HTMLElement).click();
  if (!(element instanceof HTMLInputElement)) {
    const isBreak = withShift || element instanceof HTMLTextAreaElement;
    return isEditable(element) && edit(isBreak ? "insertLineBreak" : "insertParagraph");
  }
  await sendChangeEvent(element);
  const { form } = element;
  if (!form) return;
  const owned = [...(form.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>("button, input")].filter(
    (field) => field.form === form,
  );
  const submitter = owned.find(({ type }) => type === "submit" || type === "image");
  if (submitter) return submitter.click();
  if (owned.filter((field) => /text|picker/.test(controlOf(field) ?? "")).length <= 1)
    HTMLFormElement.prototype.requestSubmit.call(form);
}

/** https://html.spec.whatwg.org/multipage/interaction.html#close-requests */
async function closeTopLayer(element: Element): Promise<void> {
  const popover = [...document.querySelectorAll<HTMLElement>(':popover-open:not([popover="manual"])')].at(-1);
  if (popover) return popover.hidePopover();
  const dialog =
    lineage(element).find((at) => matches(at, "dialog:modal")) ?? [...document.querySelectorAll("dialog:modal")].at(-1);
  if (!(dialog instanceof HTMLDialogElement) || dialog.getAttribute("closedby") === "none") return;
  const mayClose = await fire(dialog, new Event("cancel", { cancelable: true }));
  if (mayClose) dialog.close();
}

/** Arrow keys on a select, radio group, slider or number. Answers whether the element was one. */
async function stepWithArrow(element: Element, key: string): Promise<boolean> {
  const by = ARROWS[key];
  if (!by) return false;
  if (element instanceof HTMLSelectElement) {
    const options = [...element.options].filter((option) => !option.disabled || option.selected);
    const next = options[options.findIndex((option) => option.selected) + by];
    if (!next) return true;
    element.selectedIndex = next.index;
  } else if (element instanceof HTMLInputElement && element.type === "radio") {
    const group = radioGroup(element);
    const next = group.at((group.indexOf(element) + by) % group.length);
    moveFocus(next);
    next?.click();
    return true;
  } else if (matches(element, "input[type=range]") || (matches(element, "input[type=number]") && /Up|Down/.test(key))) {
    (element as HTMLInputElement).stepUp(/Up|Right/.test(key) ? 1 : -1);
  } else {
    return false;
  }
  for (const type of ["input", "change"])
    await fire(element, new Event(type, { bubbles: true, composed: type === "input" }));
  return true;
}

function scroll(element: Element, { key, modifiers = 0 }: Keystroke): void {
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  const scroller = scrollerFor(element, isSideways);
  const page = scroller.clientHeight * 0.875;
  const far = scroller.scrollHeight;
  const distances: Record<string, number> = {
    PageUp: -page,
    PageDown: page,
    " ": modifiers & SHIFT ? -page : page,
    Home: -far,
    End: far,
  };
  const distance = distances[key] ?? (ARROWS[key] ?? 0) * LINE_PX;
  scrollAmong([scroller], () => scroller.scrollBy({ [isSideways ? "left" : "top"]: distance, behavior: "instant" }));
}
