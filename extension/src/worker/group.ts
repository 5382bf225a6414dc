// Opening and closing an agent's own tabs, in the background and inside its labelled group.

import type { Leaving } from "../wire.gen";
import { ignore, Queue } from "./async";
import { mayLeave } from "./dialogs";
import type { Agent, Tab } from "./state";
import { chromeTab, forgetTab, heldBy, hold, registerTab } from "./tabs";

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
  if (windowId !== undefined) return chrome.tabs.create({ url, windowId, active: false });
  const created = await chrome.windows.create({ url, focused: false, state: "minimized" });
  return created?.tabs?.[0];
}

/** Makes a new tab the agent's own. */
export function adopt(agent: Agent, chromeId: number): Tab {
  const tab = registerTab(chromeId);
  tab.own = true;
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
      await chrome.tabGroups.update(groupId, { title: `Offstage: ${agent.name}`, color: "purple" });
    })
    .catch(ignore);
}

export async function closeTab(tab: Tab, leaving: Leaving, abort: AbortSignal): Promise<boolean> {
  const mayClose = await mayLeave(tab, leaving, abort, (accepted) => closeTab(tab, accepted, abort));
  if (!mayClose) return false;
  await chrome.tabs.remove(tab.chromeId);
  forgetTab(tab);
  return true;
}

async function groupOf(agent: Agent): Promise<chrome.tabs.Tab | undefined> {
  const own = heldBy(agent).filter((tab) => tab.own);
  const open = await Promise.all(own.map((tab) => chromeTab(tab).catch(ignore)));
  return open.find((tab) => tab && tab.groupId >= 0);
}

async function lastWindow(): Promise<number | undefined> {
  const last = await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(ignore);
  return last?.incognito ? undefined : last?.id;
}
