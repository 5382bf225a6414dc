// Requests that travel inside another. A step's failure is its result, and fails nothing else.

import { toFailure } from "../common/fault";
import type { Step, StepResult } from "../wire.gen";
import { answerWithin } from "./frames";
import { callPage } from "./pageCalls";
import type { Tab } from "./state";

export async function runStep({ frame, op, body }: Step, tab: Tab, abort: AbortSignal): Promise<StepResult> {
  try {
    const json = await answerWithin(frame, abort, (limited) => callPage(tab, frame, op, body, limited));
    return { body: JSON.parse(json ?? "null") };
  } catch (error) {
    return { error: toFailure(error) };
  }
}
