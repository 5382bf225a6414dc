// What follows from the person's choices by site: answers take effect, a visit's approval ends with the visit, and
// what a page could not load becomes a question.

import type { Approval } from "../common/popup";
import { type Access, accessTo, accessToHost, hostOf, isWithin } from "../common/sites";
import { ignore } from "./async";
import { askPerson, consentChanged, consentFor, siteOf } from "./consent";
import { MAIN_FRAME } from "./frameNumbers";
import { pageReported } from "./pages";
import { policyOf } from "./policy";
import { BLOCKED, updateRequestRules } from "./requestRules";
import { type Agent, agents, controls, save, saveControls, type Tab, tabs, whenRestored } from "./state";
import { heldBy, heldByChromeId, isWithPerson, notify, tabHeld, tabReleased, tabStateChanged } from "./tabs";

/** An approval for this time that the agent has not used by then is no longer about what the person had in mind. */
const UNUSED_MS = 10 * 60_000;

/** Without an access the site leaves the list. */
export function setAccess(site: string, access: Access | undefined): Promise<void> {
  if (access) controls.sites[site] = access;
  else delete controls.sites[site];
  for (const agent of agents.values()) {
    for (const granted of Object.keys(agent.grants ?? {})) if (isWithin(granted, site)) delete agent.grants?.[granted];
  }
  putInForce();
  return saveControls();
}

export function setOthers(access: Access): Promise<void> {
  Object.assign(controls, { others: access, hasChosen: true });
  putInForce();
  return saveControls();
}

/** Without an answer an earlier one is taken back. */
export async function approve(agent: Agent, site: string, answer: Approval | undefined): Promise<void> {
  if (answer === "always") return setAccess(site, "allow");
  agent.grants = { ...agent.grants };
  if (answer) agent.grants[site] = { answer, at: Date.now() };
  else delete agent.grants[site];
  putInForce();
  await followVisits(agent);
}

/** Asks about an address that the tab's page was kept from, if it is one to ask about. Answers whether it is. */
export function askAboutStopped(tab: Tab, url: string, isMinor = false): boolean {
  const agent = agents.get(tab.holder ?? "");
  if (!agent || accessTo(policyOf(agent), url) !== "ask") return false;
  if (askPerson(agent, url, isMinor)) notify(tab, { unapproved: siteOf(url) });
  return true;
}

function putInForce(): void {
  for (const agent of agents.values()) {
    agent.questions = agent.questions?.filter((site) => accessToHost(consentFor(agent), site) === "ask");
  }
  updateRequestRules();
  for (const tab of tabs.values()) if (tab.holder) tabStateChanged.emit(tab);
  consentChanged.emit();
  save();
}

/** "This time" lasts until none of the agent's tabs shows the site any longer. */
async function followVisits(agent: Agent): Promise<void> {
  const visits = Object.entries(agent.grants ?? {}).filter(([, { answer }]) => answer === "visit");
  if (!visits.length) return;
  const framesOf = (tab: Tab) => chrome.webNavigation.getAllFrames({ tabId: tab.chromeId }).catch(ignore);
  const frames = (await Promise.all(heldBy(agent).map(framesOf))).flatMap((some) => some ?? []);
  const shown = frames.filter((frame) => frame.documentLifecycle === "active" && !frame.errorOccurred);
  for (const [site, grant] of visits) {
    if (shown.some(({ url }) => isWithin(hostOf(url), site))) grant.hasArrived = true;
    else if (agent.grants?.[site] === grant && (grant.hasArrived || Date.now() - grant.at > UNUSED_MS)) {
      delete agent.grants[site];
      putInForce();
    }
  }
  save();
}

export function installApprovals(): void {
  const followAll = () => Promise.all(agents.values().map(followVisits));
  tabHeld.on(followAll);
  tabReleased.on(followAll);
  chrome.alarms.onAlarm.addListener(whenRestored(followAll));
  chrome.webNavigation.onCommitted.addListener(whenRestored(({ tabId }) => heldByChromeId(tabId) && followAll()));

  pageReported.on((tab, report, frame) => {
    if ("unapproved" in report) askAboutStopped(tab, report.unapproved, frame !== MAIN_FRAME);
  });

  chrome.webNavigation.onErrorOccurred.addListener(
    whenRestored(({ tabId, frameId, url, error }) => {
      const tab = heldByChromeId(tabId);
      if (tab && !isWithPerson(tab) && error === BLOCKED) askAboutStopped(tab, url, frameId !== 0);
    }),
  );
}
