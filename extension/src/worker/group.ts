// Opening and closing an agent's own tabs, in the background and inside its labelled group.

import { Fault, messageOf } from "../common/fault";
import type { Leaving } from "../wire.gen";
import { ignore, Queue, sleep } from "./async";
import { mayLeave } from "./dialogs";
import type { Agent, Tab } from "./state";
import { chromeTab, forgetTab, heldBy, hold, registerTab } from "./tabs";

/** Begins the title of an agent's group. Any other group is the person's, and so is one that they have renamed. */
const TITLE = "Offstage: ";

const DRAG_MS = 8000;

// Two tabs opened together must find the same group.
const grouping = new Queue();

export async function openTab(agent: Agent): Promise<Tab> {
  const windowId = (await groupOf(agent))?.windowId ?? (await lastWindow());
  const created = await createBlankTab(windowId);
  if (created?.id === undefined) throw new Error("Chrome opened no tab");
  const tab = adopt(agent, created.id);
  await joinGroup(agent, tab);
  return tab;
}

/** Without a window to put the tab in, it opens a minimised one. */
async function createBlankTab(windowId: number | undefined): Promise<chrome.tabs.Tab | undefined> {
  const url = "about:blank";
  if (windowId !== undefined) return createTab({ url, windowId, active: false });
  const created = await chrome.windows.create({ url, focused: false, state: "minimized" });
  return created?.tabs?.[0];
}

/** Chrome refuses to make a tab while the person drags one. */
export async function createTab(properties: chrome.tabs.CreateProperties): Promise<chrome.tabs.Tab> {
  for (const giveUpAt = Date.now() + DRAG_MS; ; await sleep(100)) {
    try {
      return await chrome.tabs.create(properties);
    } catch (error) {
      if (!/dragging/.test(messageOf(error))) throw error;
      if (Date.now() < giveUpAt) continue;
      throw new Fault("TIMEOUT", "waited for the person to drop the tab that they are dragging. Call again.");
    }
  }
}

/** Chrome saves a group that is closed with its tabs, and goes on showing it on the bookmarks bar. */
export function leaveOwnGroup(tab: Tab): Promise<void> {
  return grouping
    .run(async () => {
      if ((await titleOf((await chromeTab(tab)).groupId)).startsWith(TITLE)) await chrome.tabs.ungroup(tab.chromeId);
    })
    .catch(ignore);
}

/** Makes a new tab the agent's own. */
export function adopt(agent: Agent, chromeId: number): Tab {
  const tab = registerTab(chromeId);
  tab.own = true;
  tab.isAgentsTurn = true;
  hold(tab, agent);
  return tab;
}

/** A popup window has no tab strip, and some browsers no groups; the tab is the agent's all the same. */
export function joinGroup(agent: Agent, tab: Tab): Promise<void> {
  return grouping
    .run(async () => {
      const [{ windowId }, group] = await Promise.all([chromeTab(tab), groupOf(agent)]);
      if (group?.windowId === windowId) {
        await chrome.tabs.group({ tabIds: tab.chromeId, groupId: group.groupId });
        return;
      }
      const groupId = await chrome.tabs.group({ tabIds: tab.chromeId, createProperties: { windowId } });
      await chrome.tabGroups.update(groupId, { title: TITLE + agent.name, color: "purple" });
    })
    .catch(ignore);
}

export async function closeTab(tab: Tab, leaving: Leaving, abort: AbortSignal): Promise<boolean> {
  if (!leaving.force && (await isKeptByPerson(tab))) {
    throw new Fault(
      "NOT_ACTIONABLE",
      "the person has pinned or grouped the tab, so it stays open. Release it, or pass force.",
    );
  }
  const mayClose = await mayLeave(tab, leaving, abort, (accepted) => closeTab(tab, accepted, abort));
  if (!mayClose) return false;
  await leaveOwnGroup(tab);
  await chrome.tabs.remove(tab.chromeId);
  forgetTab(tab);
  return true;
}

/** The person has pinned the tab, or put it in a group of theirs. */
function isKeptByPerson(tab: Tab): Promise<boolean> {
  return grouping.run(async () => {
    const { pinned, groupId } = await chromeTab(tab);
    return pinned || (groupId >= 0 && !(await titleOf(groupId)).startsWith(TITLE));
  });
}

async function titleOf(groupId: number): Promise<string> {
  return (groupId >= 0 && (await chrome.tabGroups.get(groupId).catch(ignore))?.title) || "";
}

/** Returns a tab of the agent's own group. */
async function groupOf(agent: Agent): Promise<chrome.tabs.Tab | undefined> {
  const own = heldBy(agent).filter((tab) => tab.own);
  for (const tab of await Promise.all(own.map((tab) => chromeTab(tab).catch(ignore)))) {
    if (tab && (await titleOf(tab.groupId)) === TITLE + agent.name) return tab;
  }
  return undefined;
}

async function lastWindow(): Promise<number | undefined> {
  const last = await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(ignore);
  return last?.incognito ? undefined : last?.id;
}
