// New tabs that an agent's action asks for. The page script has Chrome open each in the background, and the worker takes
// it for the agent. One that must keep its opener comes to the front, and what it displaced is put back.

import { allows } from "../common/sites";
import type { Arrival } from "../wire.gen";
import { closeOrRelease } from "./agents";
import { askAboutStopped } from "./approvals";
import { ignore, Signal } from "./async";
import { registerScriptsFor } from "./contentScripts";
import { restoreFocus } from "./focus";
import { adopt, joinGroup } from "./group";
import { navigationEnded } from "./navigation";
import { pageReported } from "./pages";
import { policyOf } from "./policy";
import { noteHost } from "./requestRules";
import { runtimeOf } from "./runtime";
import { type Agent, agents, type Tab, whenRestored } from "./state";
import { chromeTab, heldByChromeId, notify, tabReleased } from "./tabs";

/** A tab that has not come by then was refused by Chrome, as in a sandboxed frame. */
const APPEAR_MS = 1000;
const ANSWER_MS = 1500;

const downloaded = new WeakSet<Tab>();
const becameDownload = new Signal<[Tab]>();
const popupCreated = new Signal<[opener: Tab]>();

/** Resolves once every popup that the tab has asked for is open and announced. */
export async function popupsUnderway(tab: Tab): Promise<void> {
  // Waiting for a popup that was reported ends as the work on it is queued.
  for (let awaited: unknown; awaited !== runtimeOf(tab).popupsOpened; ) {
    awaited = runtimeOf(tab).popupsOpened;
    await awaited;
  }
}

function queuePopup(opener: Tab, job: () => Promise<void>): void {
  runtimeOf(opener).popupsOpened = (runtimeOf(opener).popupsOpened ?? Promise.resolve()).then(job).catch(ignore);
}

function markPopup(tab: Tab, opener: Tab): void {
  tab.popup = true;
  tab.scratch = opener.scratch;
  if (tab.scratch) runtimeOf(opener).scratchPopups = [...(runtimeOf(opener).scratchPopups ?? []), tab];
}

/** The report and Chrome's own event come in either order. */
function awaitPopup(opener: Tab, url: string): void {
  const runtime = runtimeOf(opener);
  const isIt = () => runtime.lastPopup?.url.startsWith(url) && Date.now() - runtime.lastPopup.at < APPEAR_MS;
  if (isIt()) return;
  const created = popupCreated.first((other) => other === opener || undefined, AbortSignal.timeout(APPEAR_MS));
  const missed = created.then(ignore, () => notify(opener, { popup: { url } }));
  queuePopup(opener, () => missed);
}

function refuse(opener: Tab, url: string): void {
  if (!askAboutStopped(opener, url)) notify(opener, { popup: { url, forbidden: true } });
}

async function settlePopup(
  tab: Tab,
  opener: Tab,
  agent: Agent,
  url: string,
  answered: Promise<unknown>,
): Promise<void> {
  const raised = await restoreFocus(tab.chromeId);
  tab.seen = false;
  if (!allows(policyOf(agent), url)) {
    await chrome.tabs.remove(tab.chromeId);
    return refuse(opener, url);
  }
  if (raised) tab.advanced = opener.advanced;
  // Chrome has put it in its opener's group, which may be the person's.
  const isInSameWindow = (await chromeTab(tab)).windowId === (await chromeTab(opener)).windowId;
  if (isInSameWindow) await joinGroup(agent, tab);
  await answered;
  if (!downloaded.has(tab)) notify(opener, { popup: { url, tab: tab.handle, raised } });
}

/** The tab is taken at once, so that its first document finds it held. */
function onPopupCreated(opener: Tab, chromeId: number, url: string): void {
  const agent = agents.get(opener.holder ?? "");
  if (!agent || !opener.isAgentsTurn) return;
  const tab = adopt(agent, chromeId);
  markPopup(tab, opener);
  noteHost(tab, url);
  registerScriptsFor(tab, url);
  runtimeOf(opener).lastPopup = { tab, url, at: Date.now() };
  popupCreated.emit(opener);
  const answered = /^https?:/.test(url) ? firstAnswer(tab) : Promise.resolve();
  queuePopup(opener, () => settlePopup(tab, opener, agent, url, answered));
}

/** Until its address has answered, it is not known whether a new tab is a page or only a download. */
function firstAnswer(tab: Tab): Promise<unknown> {
  const limit = AbortSignal.timeout(ANSWER_MS);
  const isIt = (other: Tab) => other === tab || undefined;
  const isPage = (other: Tab, { error }: Arrival) => (other === tab && !error?.endsWith("ABORTED")) || undefined;
  return Promise.any([navigationEnded.first(isPage, limit), becameDownload.first(isIt, limit)]).catch(ignore);
}

/** A tab that was opened only for a download stays blank. */
export function closeDownloadTab(tab: Tab): void {
  downloaded.add(tab);
  becameDownload.emit(tab);
  if (!tab.used) chrome.tabs.remove(tab.chromeId).catch(ignore);
}

export function installPopups(): void {
  pageReported.on((tab, report) => {
    if ("chooser" in report) notify(tab, { chooser: true });
    if (!("popup" in report)) return;
    const { url, outcome } = report.popup;
    if (outcome === "opened") awaitPopup(tab, url);
    else if (outcome === "forbidden") refuse(tab, url);
    else notify(tab, { popup: { url, unprompted: outcome === "unprompted" } });
  });

  tabReleased.on(async (tab) => {
    await popupsUnderway(tab);
    for (const popup of runtimeOf(tab).scratchPopups ?? []) if (popup.scratch && popup.holder) closeOrRelease(popup);
  });

  chrome.webNavigation.onCreatedNavigationTarget.addListener(
    whenRestored(({ sourceTabId, tabId, url }) => {
      const opener = heldByChromeId(sourceTabId);
      if (opener) onPopupCreated(opener, tabId, url);
    }),
  );
}
