// Pointer capture during a synthetic press. Chrome would ignore the request, since no real button is down.

import { pointAt } from "../common/channel";
import { once, wrap } from "./patch";

/** The id that synthetic pointer events have. */
const POINTER = 1;

let isPressed = false;
let captor: Element | undefined;

const install = once(() => {
  wrap(Element.prototype, "setPointerCapture", (native, args, element) => {
    if (isPressed && args[0] === POINTER && element.isConnected) captor = element;
    else native(...args);
  });
  wrap(Element.prototype, "releasePointerCapture", (native, args, element) => {
    if (captor === element && args[0] === POINTER) captor = undefined;
    else native(...args);
  });
  wrap(Element.prototype, "hasPointerCapture", (native, args, element) =>
    isPressed && args[0] === POINTER ? captor === element : native(...args),
  );
});

export function setPressed(isDown: boolean): void {
  install();
  isPressed = isDown;
  captor = undefined;
}

export function capturePointer(element: Element | undefined): void {
  captor = element;
}

export function pointAtCaptor(): void {
  if (!captor?.isConnected) captor = undefined;
  if (captor) pointAt(captor);
}
