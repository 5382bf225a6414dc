// Whose turn it is in a held tab. It is the agent's from when it acts until the person presses something there, goes to
// the tab, or enters an address in it. Nothing that a page can do gives the person the turn.

import { allows } from "../common/sites";
import { ignore } from "./async";
import { pageReported } from "./pages";
import { policyOf } from "./policy";
import { requestRulesApplied } from "./requestRules";
import { runtimeOf } from "./runtime";
import { agents, save, type Tab, tabs, whenRestored } from "./state";
import { chromeTab, heldByChromeId, isActing, isInFront, tabHeld, tabStateChanged } from "./tabs";

export function givePersonTheTurn(tab: Tab): void {
  if (!tab.isAgentsTurn) return;
  tab.isAgentsTurn = false;
  tab.acting = false;
  tabStateChanged.emit(tab);
  save();
}

export function setInFront(tab: Tab, isInFront: boolean): void {
  if (!!tab.inFront === isInFront) return;
  tab.inFront = isInFront;
  tabStateChanged.emit(tab);
}

async function lookAt(tab: Tab): Promise<void> {
  setInFront(tab, await isInFront(await chromeTab(tab)));
}

function lookAtHeldTabs(): void {
  for (const tab of tabs.values()) if (tab.holder) lookAt(tab).catch(ignore);
}

/**
 * A request without an initiator comes from the browser's own controls. If the tab's rules have stopped it, it is made
 * again in the same way once they are lifted.
 */
async function onPageRequest({ tabId, requestId, initiator, method, url }: chrome.webRequest.OnBeforeRequestDetails) {
  const tab = heldByChromeId(tabId);
  if (!tab) return;
  const isRedirect = runtimeOf(tab).pageRequestId === requestId;
  runtimeOf(tab).pageRequestId = requestId;
  if (isRedirect || initiator || !tab.inFront || !tab.isAgentsTurn || isActing(tab)) return;
  givePersonTheTurn(tab);
  if (method !== "GET" || allows(policyOf(agents.get(tab.holder ?? "")), url)) return;
  await requestRulesApplied();
  await chrome.tabs.update(tabId, { url });
}

export function installTurns(): void {
  chrome.webRequest.onBeforeRequest.addListener(
    whenRestored((details) => onPageRequest(details).catch(ignore)),
    { urls: ["http://*/*", "https://*/*"], types: ["main_frame"] },
  );

  pageReported.on((tab, report) => {
    if ("touched" in report) givePersonTheTurn(tab);
  });

  tabHeld.on((tab) => lookAt(tab).catch(ignore));
  chrome.windows.onFocusChanged.addListener(whenRestored(lookAtHeldTabs));

  chrome.tabs.onActivated.addListener(
    whenRestored(({ tabId }) => {
      lookAtHeldTabs();
      const tab = heldByChromeId(tabId);
      if (!tab) return;
      const wasRaisedByChrome = tab.popup && !tab.used;
      if (!runtimeOf(tab).isBeingShown && !wasRaisedByChrome && !tab.calls) givePersonTheTurn(tab);
      runtimeOf(tab).isBeingShown = false;
    }),
  );
}
