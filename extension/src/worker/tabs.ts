// Handles and claims. Other modules set up and tear down their part of a tab by listening to the signals here.

import { Fault } from "../common/fault";
import { type Access, accessTo } from "../common/sites";
import type { Notice, TabInfo } from "../wire.gen";
import { ignore, Signal } from "./async";
import { policyOf } from "./policy";
import { type Agent, agents, controls, profile, save, saveProfile, type Tab, tabs, whenRestored } from "./state";

const MAX_NOTICES = 20;
/** An agent counts as at work in a tab for this long after its last call there. */
const WORK_LINGERS_MS = 4000;

/** An agent took the tab, or the worker came back while one held it. */
export const tabHeld = new Signal<[Tab]>();
/** Its holder let it go, or it closed. */
export const tabReleased = new Signal<[Tab]>();
/** Something changed that the tab's frames must know. */
export const tabStateChanged = new Signal<[Tab]>();
export const noticeAdded = new Signal<[Tab, Notice]>();

export function byChromeId(chromeId: number | undefined): Tab | undefined {
  return tabs.values().find((tab) => tab.chromeId === chromeId);
}

export function heldByChromeId(chromeId: number | undefined): Tab | undefined {
  const tab = byChromeId(chromeId);
  return tab?.holder ? tab : undefined;
}

export function heldBy(agent: Agent): Tab[] {
  return [...tabs.values()].filter((tab) => tab.holder === agent.id);
}

export function registerTab(chromeId: number): Tab {
  let tab = byChromeId(chromeId);
  if (!tab) {
    tab = { handle: ++profile.lastHandle, chromeId, calls: 0, notices: [], frames: {}, lastFrame: 1, nextRef: {} };
    tabs.set(tab.handle, tab);
    saveProfile();
    save();
  }
  return tab;
}

export function byHandle(handle: number | undefined): Tab {
  const tab = tabs.get(handle ?? 0);
  if (!tab) throw tabGone();
  return tab;
}

export function tabGone(): Fault {
  return new Fault("TAB_GONE", "the tab has closed. Call browser_tabs list, or open another with browser_tabs new.");
}

export function claimedByOther(tab: Tab): Fault {
  const name = JSON.stringify(agents.get(tab.holder ?? "")?.name ?? "");
  return new Fault(
    "TAB_CLAIMED",
    `agent ${name} holds the tab. Use another, or take it with browser_tabs select and force.`,
  );
}

export function takenBackByPerson(): Fault {
  return new Fault(
    "POLICY_DENIED",
    "the person took that tab back. Only they can hand it over again, in Offstage's popup.",
  );
}

/** The gate before every operation on a tab: nothing is read or changed in one that the agent does not hold. */
export function mustHold(agent: Agent, handle: number | undefined): Tab {
  const tab = byHandle(handle);
  if (tab.holder === agent.id) return tab;
  if (tab.holder) throw claimedByOther(tab);
  if (tab.withheld) throw takenBackByPerson();
  throw new Fault("POLICY_DENIED", "you do not hold that tab. Take it with browser_tabs select first.");
}

export function hold(tab: Tab, agent: Agent): void {
  if (tab.holder === agent.id) return;
  release(tab);
  tab.holder = agent.id;
  chrome.tabs.update(tab.chromeId, { autoDiscardable: false }).catch(ignore);
  tabHeld.emit(tab);
  save();
}

export function release(tab: Tab): void {
  if (!tab.holder) return;
  const agent = agents.get(tab.holder);
  if (agent?.current === tab.handle && tabs.has(tab.handle)) agent.current = undefined;
  Object.assign(tab, { holder: undefined, advanced: undefined, armed: undefined, calls: 0, notices: [] });
  tab.isAgentsTurn = false;
  chrome.tabs.update(tab.chromeId, { autoDiscardable: true }).catch(ignore);
  tabReleased.emit(tab);
  save();
}

export function forgetTab(tab: Tab): void {
  tabs.delete(tab.handle);
  release(tab);
  save();
}

/** Until a call acts, whatever happens in a tab that the person can see is their own doing. */
export function beginActing(tab: Tab): void {
  if (tab.acting || !tab.calls) return;
  tab.acting = true;
  tab.isAgentsTurn = true;
  tabStateChanged.emit(tab);
}

/** The person is using the tab, so its dialogs, downloads and navigations are theirs. */
export function isWithPerson(tab: Tab): boolean {
  return !!tab.inFront && !tab.isAgentsTurn;
}

export function isActing(tab: Tab): boolean {
  return !!tab.acting && tab.calls > 0;
}

/** How much longer the agent counts as at work in the tab if no other call comes. */
export function workLeftMs(tab: Tab): number {
  if (!tab.holder || controls.paused) return 0;
  return tab.calls > 0 ? WORK_LINGERS_MS : Math.max(0, (tab.calledAt ?? 0) + WORK_LINGERS_MS - Date.now());
}

/** Queues a notice for the agent's next reply about the tab. */
export function notify(tab: Tab, notice: Notice): void {
  tab.notices.push(notice);
  if (tab.notices.length > MAX_NOTICES) {
    // The oldest entry becomes, or already is, the count of those that were dropped.
    const [first] = tab.notices.splice(0, 2);
    tab.notices.unshift({ dropped: (first?.dropped ?? 1) + 1 });
  }
  noticeAdded.emit(tab, notice);
  save();
}

export function chromeTab(tab: Tab): Promise<chrome.tabs.Tab> {
  return chrome.tabs.get(tab.chromeId).catch(() => Promise.reject(tabGone()));
}

export async function describeTab(tab: Tab, asker: Agent, known?: chrome.tabs.Tab): Promise<TabInfo> {
  const now = known ?? (await chromeTab(tab));
  const window = now.active ? await chrome.windows.get(now.windowId) : undefined;
  const mine = tab.holder === asker.id;
  const url = now.url || now.pendingUrl || "";
  const access = accessTo(policyOf(asker), url);
  return {
    tab: tab.handle,
    ...shownOf(access, url, now.title ?? ""),
    holder: agents.get(tab.holder ?? "")?.name,
    mine,
    own: tab.own,
    front: !!window && window.state !== "minimized",
    behind: !!window && !window.focused,
    discarded: now.discarded,
    frozen: now.frozen,
    advanced: tab.advanced,
    debugger: tab.lease?.reason,
    dialog: mine && tab.dialog?.ours ? tab.dialog.open : undefined,
    now: Date.now(),
  };
}

/** A tab on a site to ask about can be found by its origin, and selecting it asks the person. */
function shownOf(access: Access, url: string, title: string): Pick<TabInfo, "url" | "title"> {
  if (access === "block") return { url: "", title: "(a site that you may not see)" };
  if (access === "ask") return { url: `${URL.parse(url)?.origin}/`, title: "(a site that the person must approve)" };
  return { url, title };
}

export async function isInFront(tab: chrome.tabs.Tab): Promise<boolean> {
  return tab.active && (await chrome.windows.get(tab.windowId)).state !== "minimized";
}

export function installTabs(): void {
  chrome.tabs.onRemoved.addListener(
    whenRestored((chromeId) => {
      const tab = byChromeId(chromeId);
      if (tab) forgetTab(tab);
    }),
  );

  chrome.tabs.onReplaced.addListener(
    whenRestored((added, removed) => {
      const tab = byChromeId(removed);
      if (!tab) return;
      tab.chromeId = added;
      if (tab.holder) tabHeld.emit(tab);
      save();
    }),
  );
}
