// The worker's side of the popup: what it shows, and what each of the person's controls does.

import { messageOf } from "../common/fault";
import { type Handlers, handlerFor } from "../common/ops";
import { type AgentView, type Overview, POPUP_PORT, type PopupOps, type ToPopup } from "../common/popup";
import { accessTo } from "../common/sites";
import { approve, setAccess, setOthers } from "./approvals";
import { ignore } from "./async";
import { siteOf } from "./consent";
import { detach } from "./debugger";
import { clearDeeds } from "./deedStore";
import { handoffAnswered } from "./handoff";
import { interrupt } from "./interruptions";
import * as link from "./link";
import { isOurOwnPage, pausedByPerson, policyOf } from "./policy";
import { parsePairingCode, parseProfileName, parseSite } from "./popupInput";
import { recentCalls } from "./recent";
import { runtimeOf } from "./runtime";
import { sendAgentEvent, sendEvent } from "./servers";
import { type Agent, agents, controls, save, saveControls, stateChanged, type Tab, tabs, whenRestored } from "./state";
import {
  byHandle,
  chromeTab,
  heldBy,
  heldByChromeId,
  hold,
  registerTab,
  release,
  tabStateChanged,
  takenBackByPerson,
} from "./tabs";

const ops: Handlers<PopupOps> = {
  pause(isPaused) {
    controls.paused = isPaused;
    for (const tab of tabs.values()) {
      tabStateChanged.emit(tab);
      if (!isPaused) continue;
      interrupt(tab, pausedByPerson());
      detach(tab);
    }
    if (isPaused) for (const agent of agents.values()) sendAgentEvent(agent, "agent.paused", undefined);
    return saveControls();
  },

  takeBack: (handle) => takeBack(byHandle(handle)),

  async hand({ chromeId, agent: id }) {
    const tab = registerTab(chromeId);
    const agent = agents.get(id);
    if (!agent) throw new Error("That agent has left.");
    const { url = "" } = await chromeTab(tab);
    const access = accessTo(policyOf(agent), url);
    if (access === "block" || isOurOwnPage(url)) throw new Error("This site is blocked for that agent.");
    if (tab.holder !== id) sendEvent(tab, "tab.taken", "");
    tab.withheld = false;
    hold(tab, agent);
    agent.current ??= tab.handle;
    if (access === "ask") await approve(agent, siteOf(url), "visit");
    sendEvent(tab, "tab.handed", undefined);
  },

  answerHandoff: ({ handle, isDone }) => handoffAnswered.emit(byHandle(handle), isDone),

  allowDebugger(id) {
    const agent = agents.get(id);
    if (agent) agent.debuggerRefused = false;
    save();
  },

  addSite: ({ site, access }) => setAccess(parseSite(site), access),
  setSite: ({ site, access }) => setAccess(site, access),
  setOthers,
  clearActivity: clearDeeds,

  approve({ agent: id, site, answer }) {
    const agent = agents.get(id);
    if (!agent) throw new Error("That agent has left.");
    return approve(agent, site, answer);
  },

  rename(text) {
    controls.name = parseProfileName(text);
    return saveControls();
  },

  async pair(code) {
    controls.pairing = code ? parsePairingCode(code) : undefined;
    await saveControls();
    link.reconnect();
  },
};

function takeBack(tab: Tab): void {
  sendEvent(tab, "tab.taken", "");
  interrupt(tab, takenBackByPerson());
  if (tab.own) chrome.tabs.ungroup(tab.chromeId).catch(ignore);
  Object.assign(tab, { own: false, scratch: false, withheld: true });
  release(tab);
}

async function viewOf(agent: Agent): Promise<AgentView> {
  const held = heldBy(agent).filter((tab) => !tab.scratch || tab.lease);
  const titles = await Promise.all(held.map((tab) => chromeTab(tab).catch(ignore)));
  return {
    id: agent.id,
    name: agent.name,
    isLinked: agent.leavesAt === undefined,
    debuggerRefused: !!agent.debuggerRefused,
    questions: agent.questions ?? [],
    grants: Object.entries(agent.grants ?? {}).map(([site, { answer }]) => ({ site, answer })),
    tabs: held.map((tab, i) => ({
      handle: tab.handle,
      chromeId: tab.chromeId,
      title: titles[i]?.title ?? "",
      debugger: tab.lease?.reason,
      handoff: runtimeOf(tab).handoff,
    })),
  };
}

async function overview(): Promise<Overview> {
  const { paused, sites, others, hasChosen = false, name = "", pairing } = controls;
  const views = await Promise.all(agents.values().map(viewOf));
  return {
    link: link.status,
    paused,
    sites,
    others,
    hasChosen,
    name,
    isPaired: !!pairing,
    agents: views,
    recent: recentCalls,
  };
}

function serve(port: chrome.runtime.Port): void {
  // A page script can name its port as it likes, but not its origin.
  if (port.name !== POPUP_PORT || port.sender?.origin !== location.origin) return;
  let isOpen = true;
  const post = (message: ToPopup) => {
    if (isOpen) port.postMessage(message);
  };
  const show = async () => post({ overview: await overview() });
  const off = stateChanged.on(show);
  port.onDisconnect.addListener(() => {
    isOpen = false;
    off();
  });
  port.onMessage.addListener(async ({ op, params }: { op: keyof PopupOps; params: unknown }) => {
    try {
      await handlerFor(ops, op)?.(params);
      post({ op });
    } catch (error) {
      post({ op, refusal: messageOf(error) });
    }
  });
  link.stayConnected(); // The person may be here because they have just installed the relay.
  show();
}

export function installControls(): void {
  chrome.runtime.onConnect.addListener(whenRestored(serve));

  // No agent keeps a tab that goes to one of our own pages.
  for (const event of [chrome.webNavigation.onBeforeNavigate, chrome.webNavigation.onCommitted]) {
    event.addListener(
      whenRestored(({ tabId, frameId, url }: { tabId: number; frameId: number; url: string }) => {
        const tab = heldByChromeId(tabId);
        if (tab && frameId === 0 && isOurOwnPage(url)) takeBack(tab);
      }),
    );
  }
}
