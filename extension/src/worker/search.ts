// Questions that are put to every frame of a tab at once.

import { Fault } from "../common/fault";
import type { Answers, Matches, Question, Searched, Searching } from "../wire.gen";
import { MAIN_FRAME } from "./frameNumbers";
import { answerWithin, listFrames } from "./frames";
import { askPage, callPage } from "./pageCalls";
import type { Tab } from "./state";

/** Only the top frame's failure is an error. */
export async function askEveryFrame({ op, body }: Question, tab: Tab, abort: AbortSignal): Promise<Answers> {
  const answers: Answers = { byFrame: {}, silent: 0 };
  const ask = async (frame: number) => {
    const json = await answerWithin(frame, abort, (limited) => callPage(tab, frame, op, body, limited));
    answers.byFrame[frame] = JSON.parse(json ?? "null");
  };
  const countIfSilent = (error: unknown) => {
    if (error instanceof Fault && (error.code === "TIMEOUT" || error.code === "PAGE_CHANGED")) answers.silent++;
  };
  // An iframe that is among the answers must already know which frame it holds.
  const readable = (await listFrames(tab, abort)).filter((frame) => !frame.unreadable);
  await Promise.all([ask(MAIN_FRAME), ...readable.map(({ frame }) => ask(frame).catch(countIfSilent))]);
  return answers;
}

export async function search({ selector, aiming }: Searching, tab: Tab, abort: AbortSignal): Promise<Searched> {
  const { byFrame, silent } = await askEveryFrame({ op: "page.query", body: selector }, tab, abort);
  const matches = byFrame as Record<string, Matches>;
  const [only, ...others] = Object.entries(matches).filter(([, { total }]) => total > 0);
  if (!aiming || !only || others.length) return { matches, silent };

  // A single match is aimed at in the same trip.
  const [frame, { total, elements }] = only;
  const ref = total === 1 ? elements[0]?.ref : undefined;
  const aimed = ref ? await askPage(tab, Number(frame), "page.aim", { ...aiming, ref }, abort) : undefined;
  return { matches, silent, aimed };
}
