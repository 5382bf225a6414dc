// What the person would lose if a tab's page were left.

import { Fault } from "../common/fault";
import { within } from "./async";
import { frameNumber } from "./frameNumbers";
import { askPage } from "./pageCalls";
import type { Tab } from "./state";

/** A page in an endless loop cannot be asked, and must still be possible to close. */
const ANSWER_MS = 1500;

export async function mustHaveNoDraft(tab: Tab, abort: AbortSignal): Promise<void> {
  const hasNeverBeenSeen = tab.own && !tab.seen;
  if (hasNeverBeenSeen || tab.scratch) return;
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: tab.chromeId })) ?? [];
  const limited = within(ANSWER_MS, abort);
  const answers = frames
    .filter(({ documentLifecycle, errorOccurred }) => documentLifecycle === "active" && !errorOccurred)
    .map(({ frameId }) => askPage(tab, frameNumber(tab, frameId), "page.draft", undefined, limited).catch(() => false));
  if (!(await Promise.all(answers)).includes(true)) return;
  throw new Fault(
    "NOT_ACTIONABLE",
    "the page holds unsaved input of the person's, which would be lost, so the tab was left as it is. " +
      "Work in a new tab with browser_tabs new, or pass force if they want it discarded.",
  );
}
