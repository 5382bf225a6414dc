// An action as one conversation with the page: aim, give the input, settle, and read what has changed.

import { Fault, toFailure } from "../common/fault";
import type { FrameActing, FrameWork, Progress } from "../common/port";
import { isWaiting } from "../common/waiting";
import type { Acted, Acting, StepResult } from "../wire.gen";
import { hasBrowserWork } from "./activity";
import { ignore, sleep } from "./async";
import { askPage, mustAllowInput } from "./pageCalls";
import { settle, type Underway, watch } from "./settle";
import type { Tab } from "./state";
import { runStep } from "./steps";
import { tabStateChanged } from "./tabs";

/** Only the browser sees a module being imported, and a busy one hears late. So it gets this long before "nothing changed". */
const LATE_NEWS_MS = 25;

export async function act(acting: Acting, tab: Tab, abort: AbortSignal): Promise<Acted> {
  const { presumed, input, settling, reads = [] } = acting;
  const acted: Acted = { settled: { waiting: {} } };
  let underway: Underway | undefined;
  if (input) {
    // Aiming alone must not take the turn from the person.
    if (presumed && !tab.isAgentsTurn) return { ...acted, isWithheld: true };
    try {
      mustAllowInput(tab, input.frame, input.op);
    } catch (error) {
      return { ...acted, input: { error: toFailure(error) }, isRefused: true };
    }
    const others = settling.frames.filter((frame) => frame !== input.frame);
    await watch(others, tab, abort);
    underway = await sendInput({ presumed, input }, acted, tab, abort);
    if (!underway && !acted.inputWentOut) return acted;
  }

  // From here on nothing may fail the request: the server must learn that the input went out.
  const giveUpAt = Date.now() + settling.limitMs;
  try {
    do {
      const settled = await settle(settling, giveUpAt, tab, abort, underway);
      acted.settled = { ...settled, reacted: settled.reacted || acted.settled.reacted };
      const wanted = settled.stopped || (settling.mayGoOn && isWaiting(settled.waiting)) ? [] : reads;
      acted.reads = await Promise.all(wanted.map((step) => runStep(step, tab, abort)));
      if (wanted.length && !acted.settled.reacted) await sleep(LATE_NEWS_MS);
      underway = undefined;
      // The browser hears of a script or a navigation a moment after the page has asked for it. If that happened
      // during the reads, they are out of date, and the tab settles again.
    } while (acted.reads.length && (settling.mayGoOn || Date.now() < giveUpAt) && hasBrowserWork(tab));
  } catch (error) {
    acted.lost = toFailure(error);
  }
  return acted;
}

/** Resolves once the input is done, has failed or was withheld. If it is done, the frame goes on to settle. */
async function sendInput(
  acting: FrameActing,
  acted: Acted,
  tab: Tab,
  abort: AbortSignal,
): Promise<Underway | undefined> {
  const { presumed, input } = acting;
  const stop = new AbortController();
  const done = Promise.withResolvers<StepResult | undefined>();
  const aiming = presumed && setTimeout(() => stop.abort(tooBusy()), presumed.limitMs);
  const onProgress = (progress: Progress) => {
    clearTimeout(aiming);
    if ("aimed" in progress) acted.aimed = progress.aimed;
    else if ("done" in progress) done.resolve(progress.done);
    else acted.inputWentOut = true;
  };
  const work = askPage(tab, input.frame, "frame.act", acting, AbortSignal.any([abort, stop.signal]), onProgress);
  work.then(ignore, (error) => ({ error: toFailure(error) })).then(done.resolve);
  acted.input = await done.promise;
  clearTimeout(aiming);
  if (acted.input && !acted.input.error) return { frame: input.frame, work: work as Promise<FrameWork>, stop };

  const cameToInput = !!acted.aimed && !!acted.input;
  if (presumed && !cameToInput) {
    acted.isRefused = stop.signal.aborted;
    acted.isWithheld = !acted.isRefused;
    tab.acting = false;
    tabStateChanged.emit(tab);
  }
  return undefined;
}

function tooBusy(): Fault {
  return new Fault(
    "TIMEOUT",
    "the page did not answer in time, so nothing was done. It may be busy: try again, or close the tab.",
  );
}
