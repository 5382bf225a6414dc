// New tabs that an agent's action asks for. Chrome would open them in front, so the page script stops each and the
// worker opens it instead. One that must keep its opener is left to Chrome, and what it displaced is put back.

import { allows } from "../common/sites";
import { closeOrRelease } from "./agents";
import { ignore } from "./async";
import { registerScriptsFor } from "./contentScripts";
import { restoreFocus } from "./focus";
import { adopt, joinGroup, openTab } from "./group";
import { pageReported } from "./pages";
import { policyOf } from "./policy";
import { requestRulesApplied } from "./requestRules";
import { runtimeOf } from "./runtime";
import { type Agent, agents, type Tab, whenRestored } from "./state";
import { chromeTab, heldByChromeId, isActing, notify, tabReleased } from "./tabs";

/** A page cannot make us open more tabs than this between two of the agent's calls. */
const MAX_POPUPS = 5;

/** Resolves once every popup that the tab has asked for is open and announced. */
export async function popupsUnderway(tab: Tab): Promise<void> {
  await runtimeOf(tab).popupsOpened;
}

function queuePopup(opener: Tab, job: (agent: Agent) => Promise<void>): void {
  const agent = agents.get(opener.holder ?? "");
  if (!agent) return;
  const earlier = popupsUnderway(opener);
  runtimeOf(opener).popupsOpened = earlier.then(() => job(agent)).catch(ignore);
}

function markPopup(tab: Tab, opener: Tab): void {
  tab.popup = true;
  tab.scratch = opener.scratch;
  if (tab.scratch) runtimeOf(opener).scratchPopups = [...(runtimeOf(opener).scratchPopups ?? []), tab];
}

async function openInBackground(opener: Tab, agent: Agent, url: string): Promise<void> {
  if (!allows(policyOf(agent), url)) return notify(opener, { popup: { url, forbidden: true } });
  if (!/^https?:/.test(url) || opener.notices.filter(({ popup }) => popup?.tab).length >= MAX_POPUPS) {
    return notify(opener, { popup: { url } });
  }
  const tab = await openTab(agent);
  markPopup(tab, opener);
  await Promise.all([registerScriptsFor(tab, url), requestRulesApplied(tab)]);
  await chrome.tabs.update(tab.chromeId, { url });
  notify(opener, { popup: { url, tab: tab.handle } });
}

async function adoptPopup(opener: Tab, agent: Agent, chromeId: number, url: string): Promise<void> {
  // Unless the agent is acting, a popup from a tab that the person is looking at is the person's.
  if (!isActing(opener) && (!opener.own || opener.seen)) return;
  const tab = adopt(agent, chromeId);
  markPopup(tab, opener);
  const raised = await restoreFocus(chromeId);
  tab.seen = false;
  if (!allows(policyOf(agent), url)) {
    await chrome.tabs.remove(chromeId);
    return notify(opener, { popup: { url, forbidden: true } });
  }
  tab.advanced = opener.advanced;
  const isInSameWindow = (await chromeTab(tab)).windowId === (await chromeTab(opener)).windowId;
  if (isInSameWindow) await joinGroup(agent, tab);
  notify(opener, { popup: { url, tab: tab.handle, raised } });
}

export function installPopups(): void {
  pageReported.on((tab, report) => {
    if ("open" in report) queuePopup(tab, (agent) => openInBackground(tab, agent, report.open));
    if ("blocked" in report) notify(tab, { popup: { url: report.blocked } });
    if ("chooser" in report) notify(tab, { chooser: true });
  });

  tabReleased.on(async (tab) => {
    await popupsUnderway(tab);
    for (const popup of runtimeOf(tab).scratchPopups ?? []) if (popup.scratch && popup.holder) closeOrRelease(popup);
  });

  chrome.webNavigation.onCreatedNavigationTarget.addListener(
    whenRestored(({ sourceTabId, tabId, url }) => {
      const opener = heldByChromeId(sourceTabId);
      if (opener) queuePopup(opener, (agent) => adoptPopup(opener, agent, tabId, url));
    }),
  );
}
