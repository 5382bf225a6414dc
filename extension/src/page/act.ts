// The page's half of an action: aim, give the input and settle, all in one request.

import type { FrameActing, FrameWork } from "../common/port";
import type { Aimed, Presumed, Step } from "../wire.gen";
import { aim } from "./aim";
import type { PageRequest } from "./request";
import { settle } from "./settle";
import { beginWatch } from "./watch";

export async function act(
  { presumed, input }: FrameActing,
  request: PageRequest,
  run: (step: Step) => unknown,
): Promise<FrameWork | undefined> {
  if (presumed) {
    const aimed = await aim(presumed.aiming);
    request.tell({ aimed });
    if (!isAsPresumed(aimed, presumed)) return undefined;
    request.aimedAt = aimed.point;
  }
  beginWatch();
  request.tell({ done: { body: await run(input) } });
  return settle({}, request);
}

function isAsPresumed({ subject, obstacle, other }: Aimed, { aiming, controls }: Presumed): boolean {
  if (obstacle || other || subject?.ref !== aiming.ref) return false;
  return !subject.secret && !subject.intake && controls.includes(subject.control ?? "");
}
