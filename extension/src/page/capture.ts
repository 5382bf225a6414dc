// Pointer capture. Chrome grants it only while a real button is down, so during our press the hook grants it instead.

import { pointedAt } from "../common/channel";
import { askHook, askHookAbout } from "./hook";

/** A finger is captured from the start by the element that it touches. */
export function followCapture(isPressed: boolean, touched?: Element): void {
  askHook("setPressed", isPressed);
  if (touched) askHookAbout(touched, "capturePointer");
}

export function captorOf(): Element | undefined {
  return pointedAt(() => askHook("pointAtCaptor", undefined))[0];
}
