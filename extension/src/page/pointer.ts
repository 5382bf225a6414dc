// A mouse or finger, made of the events that Chrome would send. https://w3c.github.io/uievents/#events-mouseevent-event-order

import { own } from "../common/members";
import type { Point, PointerStep } from "../wire.gen";
import { captorOf, followCapture } from "./capture";
import { beginSelecting, extendSelection } from "./caret";
import { elementAt, lineage } from "./dom";
import { Drag } from "./drag";
import { BUBBLING, fire, modifierInit } from "./events";
import { focusOnPress } from "./focus";
import { announceFocus } from "./focusEvents";
import { isSlider, Slide } from "./nativeControls";
import { followPointer, pretendHover } from "./pseudoStates";
import { elementOf } from "./refs";
import type { PageRequest } from "./request";
import { nextTask } from "./tasks";
import { lightDismiss } from "./topLayer";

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
  slide?: Slide;
  isSelecting?: boolean;
  /** The element that has captured the pointer, and has been told so. */
  captor?: Element;
}

let hovered: Element[] = [];
let press: Press | undefined;
let lastPoint: Point | undefined;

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
    const captor = await updateCapture(step);
    const target = captor ?? forced ?? elementAt(step.point) ?? document.documentElement;
    await { move, down, up }[step.phase](target, step);
    if (step.showsHover) pretendHover(target);
    lastPoint = step.point;
  }
}

/** The button must not stay down, and letting it go would click. */
function abandonPress(step: PointerStep): void {
  press?.target.dispatchEvent(pointerEvent("pointercancel", step));
  press?.drag?.end();
  press = undefined;
  followCapture(false);
}

/** https://w3c.github.io/pointerevents/#process-pending-pointer-capture */
async function updateCapture(step: PointerStep): Promise<Element | undefined> {
  if (!press || press.drag) return undefined;
  const [before, now] = [press.captor, captorOf()];
  press.captor = now;
  if (before === now) return now;
  if (before) await fire(before, captureEvent("lostpointercapture", step));
  if (now && !step.touch) await sendBoundaryEvents(now, step);
  if (now) await fire(now, captureEvent("gotpointercapture", step));
  return now;
}

function captureEvent(type: string, step: PointerStep): PointerEvent {
  return pointerEvent(type, step, { cancelable: false });
}

function movementOf({ point }: PointerStep): MouseEventInit {
  const from = lastPoint ?? point;
  return { movementX: Math.round(point.x) - Math.round(from.x), movementY: Math.round(point.y) - Math.round(from.y) };
}

function mouseInit({ point, button = 0, modifiers }: PointerStep): MouseEventInit {
  const where = { clientX: point.x, clientY: point.y, screenX: screenX + point.x, screenY: screenY + point.y };
  return { ...BUBBLING, ...modifierInit(modifiers), ...where, button, buttons: press?.buttons ?? 0 };
}

function pointerEvent(type: string, step: PointerStep, more?: PointerEventInit): PointerEvent {
  // Only pointer 1 is always active, and setPointerCapture throws for any other.
  const device = {
    pointerId: 1,
    isPrimary: true,
    pointerType: step.touch ? "touch" : "mouse",
    pressure: press ? 0.5 : 0,
  };
  return new PointerEvent(type, { ...mouseInit(step), ...device, ...more });
}

function mouseEvent(type: string, step: PointerStep, more?: MouseEventInit): MouseEvent {
  return new MouseEvent(type, { ...mouseInit(step), ...more });
}

function touchEvent(type: string, target: Element, step: PointerStep): TouchEvent {
  const { clientX = 0, clientY = 0 } = mouseInit(step);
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

async function sendBoundaryEvents(target: Element, step: PointerStep): Promise<void> {
  const [before, after] = [hovered.filter((element) => element.isConnected), lineage(target)];
  hovered = after;
  if (before[0] === target) return;
  followPointer(target);
  const left = before.filter((element) => !after.includes(element));
  const entered = after.filter((element) => !before.includes(element)).reverse();
  const alone = { bubbles: false, cancelable: false, composed: false };
  for (const [kind, make] of [
    ["pointer", pointerEvent],
    ["mouse", mouseEvent],
  ] as const) {
    if (before[0]) await fire(before[0], make(`${kind}out`, step, { relatedTarget: target }));
    for (const element of left)
      own(element).dispatchEvent(make(`${kind}leave`, step, { ...alone, relatedTarget: target }));
    await fire(target, make(`${kind}over`, step, { relatedTarget: before[0] }));
    for (const element of entered)
      own(element).dispatchEvent(make(`${kind}enter`, step, { ...alone, relatedTarget: before[0] }));
  }
}

async function move(target: Element, step: PointerStep): Promise<void> {
  if (press && !press.hasMoved && Math.hypot(step.point.x - press.point.x, step.point.y - press.point.y) > SLOP_PX) {
    press.hasMoved = true;
    if (press.mayDrag) press.drag = await Drag.begin(press.target, mouseInit({ ...step, point: press.point }));
    if (press.drag) await fire(press.target, pointerEvent("pointercancel", step));
    if (press.drag) followCapture(false);
  }
  if (press?.drag) return press.drag.over(target, mouseInit(step));
  if (step.touch) {
    // A finger's events all go to where it came down.
    if (!press) return;
    await fire(press.captor ?? press.target, pointerEvent("pointermove", step, { button: -1, ...movementOf(step) }));
    await fire(press.target, touchEvent("touchmove", press.target, step));
    return;
  }
  await sendBoundaryEvents(target, step);
  await fire(target, pointerEvent("pointermove", step, { button: -1, ...movementOf(step) }));
  if (press?.withMouseEvents !== false) await fire(target, mouseEvent("mousemove", step, movementOf(step)));
  await press?.slide?.moveTo(step.point);
  if (press?.isSelecting && press.hasMoved) extendSelection(step.point);
}

async function down(target: Element, step: PointerStep): Promise<void> {
  await sendBoundaryEvents(target, step);
  const { button = 0, count = 1 } = step;
  const begun: Press = {
    target,
    point: step.point,
    buttons: BUTTON_BITS[button] ?? 1,
    withMouseEvents: true,
    mayDrag: false,
  };
  press = begun;
  followCapture(true, step.touch ? target : undefined);
  begun.withMouseEvents = await fire(target, pointerEvent("pointerdown", step));
  if (step.touch) {
    begun.withMouseEvents = await fire(target, touchEvent("touchstart", target, step));
    return;
  }
  const runsDefault = begun.withMouseEvents && (await fire(target, mouseEvent("mousedown", step, { detail: count })));
  if (runsDefault) {
    focusOnPress(target);
    begun.mayDrag = button === 0;
    if (button === 0 && isSlider(target)) begun.slide = await Slide.begin(target, step.point);
    else if (button === 0 && !step.ref) begun.isSelecting = await beginSelecting(target, step);
  }
  if (button === 2) await fire(target, pointerEvent("contextmenu", step));
}

async function up(target: Element, step: PointerStep): Promise<void> {
  const ended = press;
  press = undefined;
  if (ended?.drag) return ended.drag.drop(mouseInit(step));
  const { button = 0, count: detail = 1 } = step;
  const release = async (at: Element) => {
    if (ended) lightDismiss(ended.target, at, step.point);
    await fire(at, pointerEvent("pointerup", step));
    followCapture(false);
    if (ended?.captor) await fire(ended.captor, captureEvent("lostpointercapture", step));
  };
  if (step.touch && ended) {
    await release(ended.captor ?? ended.target);
    const isAllowed = await fire(ended.target, touchEvent("touchend", ended.target, step));
    const isTap = isAllowed && ended.withMouseEvents && !ended.hasMoved;
    if (!isTap) return;
    const takesFocus = await fire(target, mouseEvent("mousedown", step, { detail, buttons: 1 }));
    if (takesFocus) focusOnPress(target);
    if (takesFocus && !step.ref) await beginSelecting(target, step);
  } else {
    await sendBoundaryEvents(target, step);
    await release(target);
  }
  if (ended?.withMouseEvents !== false) await fire(target, mouseEvent("mouseup", step, { detail }));
  await ended?.slide?.end();

  const pressed = lineage(ended?.target.isConnected ? ended.target : undefined);
  const common = ended?.captor ?? lineage(target).find((element) => pressed.includes(element));
  if (!common) return;
  await fire(common, pointerEvent(button === 0 ? "click" : "auxclick", step, { detail }));
  if (button === 0 && detail === 2) await fire(common, mouseEvent("dblclick", step, { detail }));
}
