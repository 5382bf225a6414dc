// An agent's lifetime. It connects, may lose its link and reconnect within its grace period, and is then removed.

import type { AgentInfo } from "../wire.gen";
import { ignore } from "./async";
import { detach } from "./debugger";
import { closeTab, leaveOwnGroup } from "./group";
import { askPage } from "./pageCalls";
import { connectedFrames } from "./pages";
import { updateRequestRules } from "./requestRules";
import { type Agent, agents, save, type Tab, whenRestored } from "./state";
import { heldBy, release, tabStateChanged } from "./tabs";

const CLEANUP_MS = 3000;

export function registerAgent({ id, name, graceMs, policy }: AgentInfo): Agent {
  const agent = Object.assign(agents.get(id) ?? { id }, { name, graceMs, policy, leavesAt: undefined });
  agents.set(id, agent);
  updateRequestRules();
  save();
  return agent;
}

/** The debugger and scratch tabs go at once. Claims and tabs wait for the agent to come back. */
export function disconnectAgent(agent: Agent): void {
  agent.leavesAt ??= Date.now() + agent.graceMs;
  for (const tab of heldBy(agent)) {
    tab.calls = 0;
    tabStateChanged.emit(tab);
    detach(tab);
    if (tab.scratch) closeOrRelease(tab);
  }
  // The timer is exact, but is lost if the worker stops. The alarm in installAgents is late, but survives that.
  setTimeout(removeExpiredAgents, agent.leavesAt - Date.now() + 1);
  save();
}

export async function removeAgent(agent: Agent): Promise<void> {
  agents.delete(agent.id);
  save();
  await Promise.all(heldBy(agent).map(closeOrRelease));
}

/** A tab closes only if it is the agent's own and nobody would miss it. closeTab refuses one that the person keeps. */
export async function closeOrRelease(tab: Tab): Promise<void> {
  const holder = tab.holder;
  const shouldClose = tab.scratch || (tab.own && !tab.seen && !(await holdsUnsavedInput(tab)));
  // The tab may change hands during each wait.
  if (shouldClose && tab.holder === holder) {
    const leaving = { answer: { accept: !!tab.scratch }, force: tab.scratch };
    await closeTab(tab, leaving, AbortSignal.timeout(2 * CLEANUP_MS)).catch(ignore);
  }
  if (tab.holder !== holder) return;
  if (tab.own) leaveOwnGroup(tab);
  tab.own = false;
  release(tab);
}

/** A page that does not answer in time counts as holding some. */
async function holdsUnsavedInput(tab: Tab): Promise<boolean> {
  const abort = AbortSignal.timeout(CLEANUP_MS);
  const ask = (frame: number) => askPage(tab, frame, "page.unsaved", undefined, abort).catch(() => abort.aborted);
  return (await Promise.all(connectedFrames(tab).map(ask))).includes(true);
}

function removeExpiredAgents(): void {
  for (const agent of agents.values()) {
    if (agent.leavesAt !== undefined && agent.leavesAt <= Date.now()) removeAgent(agent);
  }
}

export function installAgents(): void {
  chrome.alarms.onAlarm.addListener(whenRestored(removeExpiredAgents));
}
