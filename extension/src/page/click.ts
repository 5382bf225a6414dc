// A whole click: the pointer arrives, the target is checked again, and the button goes down and up.

import type { Aimed, Clicking } from "../wire.gen";
import { aim } from "./aim";
import { movePointer } from "./pointer";
import type { PageRequest } from "./request";

/** Returns the failed check of the target, if that kept the press from going out. */
export async function click(
  { arrival: planned, presses, aiming, inner }: Clicking,
  request: PageRequest,
): Promise<Aimed | undefined> {
  const arrival = { ...planned, point: request.aimedAt ?? planned.point };
  await movePointer([arrival], request);
  // The pointer's arrival may have put something else under it, such as a row's Delete button.
  const aimed = aiming && (await aim(aiming));
  if (aimed?.obstacle || (aimed?.other && aimed.other.ref !== inner)) return aimed;

  const point = aimed?.point ?? arrival.point;
  const hasMoved = point.x !== arrival.point.x || point.y !== arrival.point.y;
  const steps = (hasMoved ? [arrival, ...presses] : presses).map((step) => ({ ...step, point }));
  await movePointer(steps, request);
  return undefined;
}
