// Settling a whole tab. Each frame waits for its own work. The worker adds what only the browser sees, and goes on in
// the new document after a navigation.

import { Fault, toFailure } from "../common/fault";
import type { FrameWork } from "../common/port";
import { isWaiting, sumOf } from "../common/waiting";
import type { Code, Settled, Settling } from "../wire.gen";
import { browserWork, isLoadingBlob, nextActivity, watchBrowser } from "./activity";
import { ignore } from "./async";
import { MAIN_FRAME } from "./frameNumbers";
import { isNavigating, isYetToBegin } from "./navigation";
import { askPage } from "./pageCalls";
import type { Tab } from "./state";

/** The page cannot be read, and waiting will not change that. */
const STOPPING = new Set<Code>(["DIALOG_OPEN", "TAB_GONE", "RESTRICTED_PAGE"]);

const LEAVING: FrameWork = { waiting: { navigation: true }, reacted: true };
const GONE: FrameWork = { waiting: {}, reacted: true, clicked: true };

/** A frame's settling that its input has already begun. */
export interface Underway {
  frame: number;
  work: Promise<FrameWork>;
  stop: AbortController;
}

export async function watch(frames: number[], tab: Tab, abort: AbortSignal): Promise<void> {
  watchBrowser(tab);
  await watchFrames(frames, tab, abort);
}

export async function watchFrames(frames: number[], tab: Tab, abort: AbortSignal): Promise<void> {
  await Promise.all(frames.map((frame) => askPage(tab, frame, "frame.watch", undefined, abort)));
}

/** Returns once the tab has nothing left to wait for, or at giveUpAt. */
export async function settle(
  { frames, isDwelling }: Settling,
  giveUpAt: number,
  tab: Tab,
  abort: AbortSignal,
  underway?: Underway,
): Promise<Settled> {
  const limit = AbortSignal.timeout(Math.max(0, giveUpAt - Date.now()));
  limit.addEventListener("abort", () => underway?.stop.abort(limit.reason));
  const settleFrame = (frame: number, begun?: Promise<FrameWork>) => {
    const work = begun ?? askPage(tab, frame, "frame.settle", { isDwelling }, AbortSignal.any([abort, limit]));
    return work.catch((error) => {
      if (error !== limit.reason) throw error;
      // Time is up, so the frame only says what it is still waiting for.
      return askPage(tab, frame, "frame.settle", { isDwelling, atOnce: true }, abort);
    });
  };

  let reacted = false;
  let first = underway;
  while (true) {
    const looks = frames.map((frame) => {
      const work = settleFrame(frame, frame === first?.frame ? first.work : undefined);
      return work.catch((error) => workAfter(error, frame, tab));
    });
    first = undefined;
    let settled: Settled;
    try {
      settled = await combine(await Promise.all(looks), tab);
    } catch (error) {
      if (!(error instanceof Fault && STOPPING.has(error.code))) throw error;
      return { reacted: true, waiting: {}, stopped: toFailure(error) };
    }
    reacted ||= !!settled.reacted;
    if (!isWaiting(settled.waiting) || limit.aborted) return { ...settled, reacted };
    await nextActivity(tab, AbortSignal.any([abort, limit])).catch(ignore);
    abort.throwIfAborted();
  }
}

/** What a frame's failure to answer says about its work. Any other failure is thrown again. */
function workAfter(error: unknown, frame: number, tab: Tab): FrameWork {
  const code = error instanceof Fault ? error.code : undefined;
  if (code === "PAGE_CHANGED") return LEAVING;
  if (frame !== MAIN_FRAME && (code === "STALE_REF" || code === "RESTRICTED_PAGE")) return GONE;
  if (code === "RESTRICTED_PAGE" && isNavigating(tab)) return LEAVING;
  throw error;
}

async function combine(pages: FrameWork[], tab: Tab): Promise<Settled> {
  const load = await isLoadingBlob(
    tab,
    pages.flatMap((page) => page.blobs ?? []),
  );
  const browser = await browserWork(
    tab,
    pages.every((page) => page.arrived) ? pages.flatMap((page) => page.arrived ?? []) : undefined,
  );
  const waiting = sumOf(pages.map((page) => page.waiting));
  waiting.navigation ||= pages.some(({ leftAt }) => leftAt && isYetToBegin(tab, leftAt));
  // A page that was hooked late may hold a fetch of its own, whose requests only the browser sees.
  if (pages.some((page) => page.hookedLate)) waiting.requests = Math.max(waiting.requests ?? 0, browser.fetches);
  return {
    waiting: sumOf([waiting, browser.waiting, { load }]),
    reacted: browser.noticed || !!browser.waiting.requests || pages.some((page) => page.reacted),
    noticed: browser.noticed,
    clicked: pages.some((page) => page.clicked),
    later: pages.some((page) => page.later),
    goesOn: pages.some((page) => page.goesOn),
    unanswered: pages.some((page) => page.unanswered),
    starved: pages.some((page) => page.hookedLate && page.hidden),
    passed: pages.flatMap((page) => page.passed ?? []),
    again: pages.flatMap((page) => page.again ?? []),
    invalid: pages.flatMap((page) => page.invalid ?? []),
  };
}
