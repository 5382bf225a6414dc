// Screenshots of a tab that is in front. captureVisibleTab takes whatever a window shows, and an old frame if the
// window is not being drawn, so the tab must be in front and drawn from before the shot until after it.

import type { Encoding } from "../wire.gen";
import { ignore, Queue, sleep } from "./async";
import { MAIN_FRAME } from "./frameNumbers";
import type { TabHandlers } from "./ops";
import { askPage } from "./pageCalls";
import { inheritSession, overrideGeolocation, presetRoot } from "./preload";
import type { Tab } from "./state";
import { chromeTab, isInFront } from "./tabs";

/** Chrome allows two captures a second, for the whole extension. */
const QUOTA = 2;
const QUOTA_MS = 1050;

const captureQueue = new Queue();
const captureTimes: number[] = [];

export const captureOps = {
  "tab.capture": captureVisible,
  "tab.zoom": (_, tab) => chrome.tabs.getZoom(tab.chromeId),
  "tab.locate": overrideGeolocation,
  "tab.inherit": inheritSession,
  "tab.presetRoot": presetRoot,
} satisfies Partial<TabHandlers>;

async function captureVisible({ format, quality }: Encoding, tab: Tab, abort: AbortSignal): Promise<string> {
  let wasSwitched = false;
  const onSwitch = () => {
    wasSwitched = true;
  };
  chrome.tabs.onActivated.addListener(onSwitch);
  try {
    const windowId = await windowShowing(tab, abort);
    if (windowId === undefined) return "";
    const encoding = { format: format === "jpeg" ? "jpeg" : "png", quality } as const;
    await withinQuota();
    abort.throwIfAborted();
    if (wasSwitched) return "";
    const url = await chrome.tabs.captureVisibleTab(windowId, encoding).catch(ignore);
    const stayed = (await windowShowing(tab, abort)) === windowId && !wasSwitched;
    return url && stayed ? url.slice(url.indexOf(",") + 1) : "";
  } finally {
    chrome.tabs.onActivated.removeListener(onSwitch);
  }
}

/** A tab that the debugger keeps awake says that it is drawn even when its window is not, so it never counts. */
async function windowShowing(tab: Tab, abort: AbortSignal): Promise<number | undefined> {
  const { drawn } = await askPage(tab, MAIN_FRAME, "page.look", undefined, abort);
  const now = await chromeTab(tab);
  return drawn && !tab.lease && (await isInFront(now)) ? now.windowId : undefined;
}

function withinQuota(): Promise<void> {
  return captureQueue.run(async () => {
    if (captureTimes.length === QUOTA) await sleep((captureTimes.shift() ?? 0) + QUOTA_MS - Date.now());
    captureTimes.push(Date.now());
  });
}
