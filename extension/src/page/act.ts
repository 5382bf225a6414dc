// The page's half of an action: aim, give the input, settle, and read what has changed, all in one request.

import { toFailure } from "../common/fault";
import type { FrameActing, FrameWork } from "../common/port";
import { isWaiting } from "../common/waiting";
import type { Aimed, Presumed, Step, StepResult } from "../wire.gen";
import { aim } from "./aim";
import type { PageRequest } from "./request";
import { settle } from "./settle";
import { beginWatch } from "./watch";

export async function act(
  { presumed, input, reads = [] }: FrameActing,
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
  const work = await settle({}, request);
  if (!reads.length || isWaiting(work.waiting)) return work;

  const read = async (step: Step): Promise<StepResult> => ({ body: await run(step) });
  return {
    ...work,
    reads: await Promise.all(reads.map((step) => read(step).catch((error) => ({ error: toFailure(error) })))),
  };
}

function isAsPresumed({ subject, obstacle, other }: Aimed, { aiming, controls }: Presumed): boolean {
  if (obstacle || other || subject?.ref !== aiming.ref) return false;
  return !subject.secret && !subject.intake && controls.includes(subject.control ?? "");
}
