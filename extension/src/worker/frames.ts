// Chrome does not tell a page which of its iframes is which frame. So each child describes itself, and the worker takes
// that to its parent. A message between the two would be heard by the page.

import { Fault } from "../common/fault";
import type { Code, FrameInfo } from "../wire.gen";
import { until, within } from "./async";
import { frameNumber, MAIN_FRAME } from "./frameNumbers";
import { askPage } from "./pageCalls";
import type { PageConnection } from "./pages";
import { runtimeOf } from "./runtime";
import type { Tab } from "./state";

/** How long a frame below the top one is given to answer. One stuck advert must not stop a call. */
const FRAME_MS = 2000;
/** A frame on its way to a blob is neither listed nor connected, and its parent already knows it by its number. */
const NEWEST_FRAMES_KEPT = 100;
const UNREADABLE: Partial<Record<Code, string>> = {
  APPROVAL_PENDING: "the person has not approved its site yet",
  POLICY_DENIED: "its site is not allowed",
};

const placedBlobs = new WeakMap<PageConnection, FrameInfo>();

export async function listFrames(tab: Tab, abort: AbortSignal): Promise<FrameInfo[]> {
  const all = (await chrome.webNavigation.getAllFrames({ tabId: tab.chromeId })) ?? [];
  const children = all.filter((frame) => frame.frameType === "sub_frame" && frame.documentLifecycle === "active");
  const blobs = unlistedFrames(tab, all);
  forgetAllBut(tab, new Set([...all, ...blobs].map((frame) => frame.frameId)));

  const before = runtimeOf(tab).introducedFrames;
  const now = new Map<number, string | undefined>();
  runtimeOf(tab).introducedFrames = now;
  const listed = await Promise.all(
    children.map(async ({ frameId, parentFrameId, parentDocumentId, url, errorOccurred }) => {
      const info: FrameInfo = { frame: frameNumber(tab, frameId), parent: frameNumber(tab, parentFrameId), url };
      try {
        if (before?.get(info.frame) !== parentDocumentId) await identifyIframe(tab, info, within(FRAME_MS, abort));
        now.set(info.frame, parentDocumentId);
      } catch (error) {
        if (errorOccurred) info.unreadable = "it failed to load";
        else if (!(error instanceof Fault)) info.unreadable = "it did not answer";
        else info.unreadable = UNREADABLE[error.code] ?? "Chrome lets no extension into it";
      }
      return info;
    }),
  );
  const parents = [
    MAIN_FRAME,
    ...[...listed, ...blobs].filter((info) => !("unreadable" in info)).map(({ frame }) => frame),
  ];
  const placed = await Promise.all(
    blobs.map((blob) => placeBlob(tab, blob, parents, within(FRAME_MS, abort)).catch(() => [])),
  );
  return [...listed, ...placed.flat()];
}

interface BlobFrame {
  frame: number;
  frameId: number;
  page: PageConnection;
}

/** Nothing tells of a blob's frame in which the page script did not start, such as one from before the tab was held. */
export async function reachBlobFrames(tab: Tab, abort: AbortSignal): Promise<void> {
  const limited = within(FRAME_MS, abort);
  const target = { tabId: tab.chromeId, allFrames: true };
  const asking = chrome.scripting.executeScript({ target, injectImmediately: true, func: () => location.protocol });
  const blobs = (await until(asking, limited).catch(() => [])).filter(({ result }) => result === "blob:");
  await Promise.allSettled(
    blobs.map(({ frameId }) => askPage(tab, frameNumber(tab, frameId), "frame.describe", undefined, limited)),
  );
}

/**
 * webNavigation lists no frame at a blob's address, where apps show the PDFs that they make, but its page script
 * connects. The port's own address does not tell: it stays about:blank if the frame's first, empty window was reused.
 */
function unlistedFrames(tab: Tab, listed: { frameId: number }[]): BlobFrame[] {
  return [...runtimeOf(tab).pages].flatMap(([frame, page]) => {
    const { frameId = 0 } = page.port.sender ?? {};
    return frame === MAIN_FRAME || listed.some((other) => other.frameId === frameId) ? [] : { frame, frameId, page };
  });
}

/** Asks each frame in turn whether it holds this one. */
async function placeBlob(
  tab: Tab,
  { frame, page }: BlobFrame,
  parents: number[],
  abort: AbortSignal,
): Promise<FrameInfo[]> {
  const known = placedBlobs.get(page);
  if (known) return [known];
  const clues = await askPage(tab, frame, "frame.describe", undefined, abort);
  // This one began after the list was made, and the next list will name its parent.
  if (!clues.url.startsWith("blob:")) return [];
  for (const parent of parents) {
    if (parent === frame || !(await askPage(tab, parent, "frame.recognise", { frame, clues }, abort))) continue;
    const placed = { frame, parent, url: clues.url };
    placedBlobs.set(page, placed);
    return [placed];
  }
  return [];
}

export async function answerWithin<T>(frame: number, abort: AbortSignal, ask: (abort: AbortSignal) => Promise<T>) {
  if (frame === MAIN_FRAME) return ask(abort);
  const limited = within(FRAME_MS, abort);
  return ask(limited).catch((error) => {
    throw limited.aborted && !abort.aborted ? new Fault("TIMEOUT", `frame f${frame} did not answer.`) : error;
  });
}

async function identifyIframe(tab: Tab, { frame, parent }: FrameInfo, abort: AbortSignal): Promise<void> {
  let clues = await askPage(tab, frame, "frame.describe", undefined, abort);
  let told: number;
  // A frame that is removed meanwhile moves those after it up.
  do {
    told = clues.index;
    await askPage(tab, parent, "frame.recognise", { frame, clues }, abort);
    clues = await askPage(tab, frame, "frame.describe", undefined, abort);
  } while (clues.index !== told);
}

function forgetAllBut(tab: Tab, living: Set<number>): void {
  for (const [chromeFrame, frame] of Object.entries(tab.frames)) {
    if (living.has(Number(chromeFrame)) || frame > tab.lastFrame - NEWEST_FRAMES_KEPT) continue;
    delete tab.frames[Number(chromeFrame)];
    delete tab.nextRef[frame];
  }
}
