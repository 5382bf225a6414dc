// A discarded tab that is reloaded in the background has a viewport of 0 by 0 until the person looks at it. Only a new
// tab gets its window's size unseen, so one takes the discarded tab's place and its handle.

import type { Arrival } from "../wire.gen";
import { createTab } from "./group";
import { navigate } from "./navigation";
import { mustAllow } from "./policy";
import { requestRulesApplied } from "./requestRules";
import { type Agent, save, type Tab } from "./state";
import { chromeTab, tabHeld } from "./tabs";

export async function reloadDiscarded(_: unknown, tab: Tab, abort: AbortSignal, agent: Agent): Promise<Arrival> {
  const { url = "", windowId, index, pinned, groupId } = await chromeTab(tab);
  if (!/^https?:/.test(url)) return navigate({ move: "reload", leaving: {} }, tab, abort);
  mustAllow(agent, url);

  const { id } = await createTab({ url: "about:blank", windowId, index, pinned, active: false });
  if (id === undefined) throw new Error("Chrome opened no tab");
  if (groupId >= 0) await chrome.tabs.group({ tabIds: id, groupId });
  await chrome.tabs.update(id, { autoDiscardable: false });
  const discarded = tab.chromeId;
  tab.chromeId = id;
  tabHeld.emit(tab);
  save();
  await Promise.all([requestRulesApplied(tab), chrome.tabs.remove(discarded)]);
  return navigate({ url, leaving: {} }, tab, abort);
}
