// Remembers what the person had in front, so that it can be put back when Chrome raises something of an agent's.

import { ignore, Signal } from "./async";
import { whenRestored } from "./state";
import { byChromeId } from "./tabs";

const FOCUS_MS = 1000;

const focusMoved = new Signal<[number]>();
/** The last two tabs that were active in each window, and the last two focused windows, newest first. */
const activeTabs = new Map<number, number[]>();
let focusedWindows: number[] = [];

function withNewest(history: number[] | undefined, id: number): number[] {
  return [...new Set([id, ...(history ?? [])])].slice(0, 2);
}

export async function noteWhatIsInFront(): Promise<void> {
  for (const { id, windowId } of await chrome.tabs.query({ active: true })) {
    if (id !== undefined) activeTabs.set(windowId, withNewest(activeTabs.get(windowId), id));
  }
  const focused = await chrome.windows.getLastFocused().catch(ignore);
  if (focused?.focused && focused.id !== undefined) focusedWindows = withNewest(focusedWindows, focused.id);
}

/** Puts back whatever a new tab displaced, and answers whether it had displaced anything. */
export async function restoreFocus(newTab: number): Promise<boolean> {
  const { active, windowId } = await chrome.tabs.get(newTab);
  if (!active) return false;
  const displaced = activeTabs.get(windowId)?.find((id) => id !== newTab);
  if (displaced !== undefined) {
    await chrome.tabs.update(displaced, { active: true });
    return true;
  }
  // A new window gets the focus from the window manager a moment later, whatever is done before.
  if (focusedWindows[0] !== windowId) {
    await focusMoved.first((id) => id === windowId || undefined, AbortSignal.timeout(FOCUS_MS)).catch(ignore);
  }
  const previous = focusedWindows.find((id) => id !== windowId);
  if (previous !== undefined) await chrome.windows.update(previous, { focused: true });
  return true;
}

export function installFocus(): void {
  chrome.tabs.onActivated.addListener(
    whenRestored(({ tabId, windowId }) => {
      activeTabs.set(windowId, withNewest(activeTabs.get(windowId), tabId));
      const tab = byChromeId(tabId);
      if (tab) tab.seen = true;
    }),
  );

  chrome.windows.onFocusChanged.addListener((windowId) => {
    if (windowId !== chrome.windows.WINDOW_ID_NONE) focusedWindows = withNewest(focusedWindows, windowId);
    focusMoved.emit(windowId);
  });

  chrome.windows.onRemoved.addListener((windowId) => activeTabs.delete(windowId));
}
