// A mouse or finger, made of the events that Chrome would send. https://w3c.github.io/uievents/#events-mouseevent-event-order

import type { Point, PointerStep } from "../wire.gen";
import { elementAt, lineage } from "./dom";
import { Drag } from "./drag";
import { BUBBLING, fire, held } from "./events";
import { focusOnPress } from "./focus";
import { announceFocus } from "./focusEvents";
import { elementOf } from "./refs";
import type { PageRequest } from "./request";
import { nextTask } from "./tasks";

/** MouseEvent.buttons for each MouseEvent.button. */
const BUTTON_BITS = [1, 4, 2];
/** How far a pressed pointer moves before it is dragging. */
const SLOP_PX = 4;

interface Press {
  target: Element;
  point: Point;
  buttons: number;
  /** Cleared when the page prevents pointerdown or touchstart. */
  withMouseEvents: boolean;
  mayDrag: boolean;
  hasMoved?: boolean;
  drag?: Drag;
}

let hovered: Element[] = [];
let press: Press | undefined;

export async function movePointer(steps: PointerStep[], request: PageRequest): Promise<void> {
  for (const [i, step] of steps.entries()) {
    // Not after the last step: the answer must leave before a page that closes itself does.
    if (i) await nextTask().then(announceFocus);
    await (step.phase === "move" ? request.mustBeWanted() : request.beforeInput()).catch((reason) => {
      abandonPress(step);
      throw reason;
    });
    // A forced press ends where it began, even if the page has removed that since.
    const forced = step.ref ? (press?.target ?? (i ? hovered[0] : undefined) ?? elementOf(step.ref)) : undefined;
    const target = forced ?? elementAt(step.point) ?? document.documentElement;
    await { move, down, up }[step.phase](target, step);
  }
}

/** The button must not stay down, and letting it go would click. */
function abandonPress(step: PointerStep): void {
  press?.target.dispatchEvent(pointer("pointercancel", step));
  press = undefined;
}

function init({ point, button = 0, modifiers }: PointerStep): MouseEventInit {
  const where = { clientX: point.x, clientY: point.y, screenX: screenX + point.x, screenY: screenY + point.y };
  return { ...BUBBLING, ...held(modifiers), ...where, button, buttons: press?.buttons ?? 0 };
}

function pointer(type: string, step: PointerStep, more?: PointerEventInit): PointerEvent {
  // Only pointer 1 is always active, and setPointerCapture throws for any other.
  const device = {
    pointerId: 1,
    isPrimary: true,
    pointerType: step.touch ? "touch" : "mouse",
    pressure: press ? 0.5 : 0,
  };
  return new PointerEvent(type, { ...init(step), ...device, ...more });
}

function mouse(type: string, step: PointerStep, more?: MouseEventInit): MouseEvent {
  return new MouseEvent(type, { ...init(step), ...more });
}

function touch(type: string, target: Element, step: PointerStep): TouchEvent {
  const { clientX = 0, clientY = 0 } = init(step);
  const finger = new Touch({
    identifier: 0,
    target,
    clientX,
    clientY,
    pageX: clientX + scrollX,
    pageY: clientY + scrollY,
  });
  const touches = type === "touchend" ? [] : [finger];
  return new TouchEvent(type, { ...BUBBLING, view: window, touches, targetTouches: touches, changedTouches: [finger] });
}

async function cross(target: Element, step: PointerStep): Promise<void> {
  const [before, after] = [hovered.filter((element) => element.isConnected), lineage(target)];
  hovered = after;
  if (before[0] === target) return;
  const left = before.filter((element) => !after.includes(element));
  const entered = after.filter((element) => !before.includes(element)).reverse();
  const alone = { bubbles: false, cancelable: false, composed: false };
  for (const [kind, make] of [
    ["pointer", pointer],
    ["mouse", mouse],
  ] as const) {
    if (before[0]) await fire(before[0], make(`${kind}out`, step, { relatedTarget: target }));
    for (const element of left) element.dispatchEvent(make(`${kind}leave`, step, { ...alone, relatedTarget: target }));
    await fire(target, make(`${kind}over`, step, { relatedTarget: before[0] }));
    for (const element of entered)
      element.dispatchEvent(make(`${kind}enter`, step, { ...alone, relatedTarget: before[0] }));
  }
}

async function move(target: Element, step: PointerStep): Promise<void> {
  if (press && !press.hasMoved && Math.hypot(step.point.x - press.point.x, step.point.y - press.point.y) > SLOP_PX) {
    press.hasMoved = true;
    if (press.mayDrag) press.drag = await Drag.begin(press.target, init({ ...step, point: press.point }));
    if (press.drag) await fire(press.target, pointer("pointercancel", step));
  }
  if (press?.drag) return press.drag.over(target, init(step));
  if (step.touch) {
    // A finger's events all go to where it came down.
    if (!press) return;
    await fire(press.target, pointer("pointermove", step, { button: -1 }));
    await fire(press.target, touch("touchmove", press.target, step));
    return;
  }
  await cross(target, step);
  await fire(target, pointer("pointermove", step, { button: -1 }));
  if (press?.withMouseEvents !== false) await fire(target, mouse("mousemove", step));
}

async function down(target: Element, step: PointerStep): Promise<void> {
  await cross(target, step);
  const { button = 0, count = 1 } = step;
  const begun: Press = {
    target,
    point: step.point,
    buttons: BUTTON_BITS[button] ?? 1,
    withMouseEvents: true,
    mayDrag: false,
  };
  press = begun;
  begun.withMouseEvents = await fire(target, pointer("pointerdown", step));
  if (step.touch) {
    begun.withMouseEvents = await fire(target, touch("touchstart", target, step));
    return;
  }
  if (begun.withMouseEvents && (await fire(target, mouse("mousedown", step, { detail: count })))) {
    focusOnPress(target);
    begun.mayDrag = button === 0;
  }
  if (button === 2) await fire(target, pointer("contextmenu", step));
}

async function up(target: Element, step: PointerStep): Promise<void> {
  const ended = press;
  press = undefined;
  if (ended?.drag) return ended.drag.drop(init(step));
  const { button = 0, count: detail = 1 } = step;
  if (step.touch && ended) {
    await fire(ended.target, pointer("pointerup", step));
    const isTap =
      (await fire(ended.target, touch("touchend", ended.target, step))) && ended.withMouseEvents && !ended.hasMoved;
    if (!isTap) return;
    if (await fire(target, mouse("mousedown", step, { detail, buttons: 1 }))) focusOnPress(target);
  } else {
    await cross(target, step);
    await fire(target, pointer("pointerup", step));
  }
  if (ended?.withMouseEvents !== false) await fire(target, mouse("mouseup", step, { detail }));

  const pressed = lineage(ended?.target.isConnected ? ended.target : undefined);
  const common = lineage(target).find((element) => pressed.includes(element));
  if (!common) return;
  await fire(common, pointer(button === 0 ? "click" : "auxclick", step, { detail }));
  if (button === 0 && detail === 2) await fire(common, mouse("dblclick", step, { detail }));
}
