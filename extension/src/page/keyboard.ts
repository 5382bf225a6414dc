// Keystrokes, with the default effects that Chrome gives only to real ones.

import { own } from "../common/members";
import type { Keystroke } from "../wire.gen";
import { sendChangeEvent } from "./changeEvents";
import { copy, paste } from "./clipboard";
import { controlOf } from "./describe";
import { matches } from "./dom";
import { edit, isEditable } from "./editing";
import { editWithKey } from "./editingKeys";
import { ALT, CTRL, META, SHIFT } from "./events";
import { pressTab } from "./focus";
import { announceFocus } from "./focusEvents";
import { askHook } from "./hook";
import { keyTarget, sendKey } from "./keyEvents";
import { stepWithKey } from "./nativeControls";
import type { PageRequest } from "./request";
import { scrollerFor } from "./scroll";
import { scrollAmong } from "./scrolling";
import { nextTask } from "./tasks";
import { closeTopLayer } from "./topLayer";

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
    // A page may answer the paste key by asking for the clipboard.
    if (stroke.clip) askHook("setPastedClip", stroke.clip);
    await press(stroke);
    for (const key of modifiers.reverse()) await sendKey("keyup", key);
  }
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
  if (stroke.command) return stroke.command === "paste" ? stroke.clip && paste(stroke.clip) : copy(stroke.command);
  const hasStepped = await stepWithKey(element, stroke);
  if (hasStepped) return;
  if (isEditable(element)) return text ? edit("insertText", text) : editWithKey(stroke);
  if (/^[azy]$/i.test(key) && modifiers & (CTRL | META)) return editWithKey(stroke);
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
  const owned = [...(element.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>("button, input")].filter(
    (field) => field.form === form,
  );
  const submitter = owned.find(({ type }) => type === "submit" || type === "image");
  if (submitter) return submitter.click();
  if (owned.filter((field) => /text|picker/.test(controlOf(field) ?? "")).length <= 1)
    HTMLFormElement.prototype.requestSubmit.call(form);
}

function scroll(element: Element, { key, modifiers = 0 }: Keystroke): void {
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  const scroller = scrollerFor(element, isSideways);
  const page = own(scroller).clientHeight * 0.875;
  const far = own(scroller).scrollHeight;
  const distances: Record<string, number> = {
    PageUp: -page,
    PageDown: page,
    " ": modifiers & SHIFT ? -page : page,
    Home: -far,
    End: far,
  };
  const distance = distances[key] ?? (ARROWS[key] ?? 0) * LINE_PX;
  scrollAmong([scroller], () =>
    own(scroller).scrollBy({ [isSideways ? "left" : "top"]: distance, behavior: "instant" }),
  );
}
