// An action as one conversation with the page: give the input, settle, and read what has changed.

import { toFailure } from "../common/fault";
import type { Progress } from "../common/port";
import type { Acted, Acting, Step, StepResult } from "../wire.gen";
import { hasBrowserWork } from "./activity";
import { ignore } from "./async";
import { askPage, mustAllowInput } from "./pageCalls";
import { settle, type Underway, watch } from "./settle";
import type { Tab } from "./state";
import { runStep } from "./steps";

export async function act({ input, settling, reads = [] }: Acting, tab: Tab, abort: AbortSignal): Promise<Acted> {
  const acted: Acted = { settled: { waiting: {} } };
  let underway: Underway | undefined;
  if (input) {
    try {
      mustAllowInput(tab, input.frame, input.op);
    } catch (error) {
      return { ...acted, input: { error: toFailure(error) }, isRefused: true };
    }
    const others = settling.frames.filter((frame) => frame !== input.frame);
    await watch(others, tab, abort);
    underway = await sendInput(input, acted, tab, abort);
    if (acted.input?.error && !acted.inputWentOut) return acted;
  }

  // From here on nothing may fail the request: the server must learn that the input went out.
  const giveUpAt = Date.now() + settling.limitMs;
  try {
    do {
      const settled = await settle(settling, giveUpAt, tab, abort, underway);
      acted.settled = { ...settled, reacted: settled.reacted || acted.settled.reacted };
      acted.reads = settled.stopped ? [] : await Promise.all(reads.map((step) => runStep(step, tab, abort)));
      underway = undefined;
      // The browser hears of a script or a navigation a moment after the page has asked for it. If that happened
      // during the reads, they are out of date, and the tab settles again.
    } while (reads.length && !acted.settled.stopped && Date.now() < giveUpAt && hasBrowserWork(tab));
  } catch (error) {
    acted.lost = toFailure(error);
  }
  return acted;
}

/** Resolves once the input is done or has failed. The frame then goes on to settle. */
async function sendInput({ frame, op, body }: Step, acted: Acted, tab: Tab, abort: AbortSignal) {
  const stop = new AbortController();
  const done = Promise.withResolvers<StepResult>();
  const onProgress = ({ isDone, result }: Progress) => {
    if (isDone) done.resolve({ body: result });
    else acted.inputWentOut = true;
  };
  const work = askPage(tab, frame, "frame.act", { op, body }, AbortSignal.any([abort, stop.signal]), onProgress);
  work.then(ignore, (error) => done.resolve({ error: toFailure(error) }));
  acted.input = await done.promise;
  return acted.input.error ? undefined : { frame, work, stop };
}
