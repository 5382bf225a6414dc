// Every operation that the worker handles itself. internal/wire says what each one means.

import type { Handlers } from "../common/ops";
import { accessTo } from "../common/sites";
import { type BrowserOps, PROTOCOL, type TabOps } from "../wire.gen";
import { act } from "./act";
import { network, watchBrowser } from "./activity";
import { registerAgent, removeAgent } from "./agents";
import { ignore } from "./async";
import { endCall } from "./calls";
import { captureOps } from "./capture";
import { changesPage } from "./cdpAllowlist";
import { readClipboard } from "./clipboard";
import { attach, detach, runAllowedCommand } from "./debugger";
import { diagnosticOps } from "./diagnostics";
import { answerDialog } from "./dialogs";
import { reloadDiscarded } from "./discarded";
import { mustHaveNoDraft } from "./drafts";
import { listFrames, reachBlobFrames } from "./frames";
import { closeTab, openTab } from "./group";
import { handOff, handOffToPoint } from "./handoff";
import { navigate } from "./navigation";
import { postOwedState } from "./pages";
import { awaitConsent, isOurOwnPage, mustAllow, mustShowNothingReadOnly, pausedByPerson, policyOf } from "./policy";
import { record } from "./recorder";
import { requestRulesApplied } from "./requestRules";
import { runtimeOf } from "./runtime";
import { askEveryFrame, search } from "./search";
import { tellSecrets } from "./secrets";
import { type ServerConnection, sendEvent } from "./servers";
import { watch, watchFrames } from "./settle";
import { type Agent, controls, profile, save, saveProfile, type Tab } from "./state";
import {
  beginActing,
  byChromeId,
  byHandle,
  chromeTab,
  claimedByOther,
  describeTab,
  hold,
  registerTab,
  release,
  tabStateChanged,
  takenBackByPerson,
} from "./tabs";
import { startBlockedScript } from "./unblock";
import { reloadIfOutdated } from "./upgrade";
import { visualOps } from "./visual";

export const browserOps: Handlers<BrowserOps, [ServerConnection, AbortSignal]> = {
  async hello({ versions, agent }, server) {
    const reloading = !!agent && (await reloadIfOutdated(versions));
    if (agent && versions.protocol === PROTOCOL && !reloading) server.agent = registerAgent(agent);
    if (server.agent) tellSecrets(server.agent);
    return {
      versions: { protocol: PROTOCOL, version: chrome.runtime.getManifest().version },
      id: profile.id,
      browser: brand(),
      name: controls.name,
      reloading,
      current: server.agent?.current,
    };
  },

  async goodbye(_, server) {
    await removeAgent(server.mustBeAgent());
  },

  async "tabs.list"(_, server) {
    const agent = server.mustBeAgent();
    const policy = policyOf(agent);
    const isListed = ({ id, url = "" }: chrome.tabs.Tab) =>
      (accessTo(policy, url) !== "block" && !isOurOwnPage(url)) || byChromeId(id)?.holder === agent.id;
    const open = (await chrome.tabs.query({})).filter(isListed);
    const listed = open.flatMap((tab) => (tab.id === undefined ? [] : describeTab(registerTab(tab.id), agent, tab)));
    await saveProfile();
    return Promise.all(listed);
  },

  async "tabs.open"({ scratch }, server) {
    const agent = server.mustBeAgent();
    const tab = await openTab(agent);
    if (scratch) tab.scratch = true;
    else agent.current = tab.handle;
    save();
    return describeTab(tab, agent);
  },

  async "tabs.claim"({ tab: handle, force }, server, abort) {
    const agent = server.mustBeAgent();
    const tab = byHandle(handle);
    const { url, pendingUrl } = await chromeTab(tab);
    if (isOurOwnPage(pendingUrl ?? "")) mustAllow(agent, pendingUrl);
    if (!tab.withheld) await awaitConsent(agent, url, abort);
    if (tab.withheld) throw takenBackByPerson();
    if (tab.holder && tab.holder !== agent.id) {
      if (!force) throw claimedByOther(tab);
      sendEvent(tab, "tab.taken", agent.name);
    }
    hold(tab, agent);
    agent.current = handle;
    save();
    return describeTab(tab, agent);
  },
};

export type TabHandlers = Handlers<TabOps, [Tab, AbortSignal, Agent]>;

export const tabOps: TabHandlers = {
  "tab.describe": (_, tab, __, agent) => describeTab(tab, agent),
  "tab.noDraft": (_, tab, abort) => mustHaveNoDraft(tab, abort),

  "tab.close"(leaving, tab, abort) {
    if (controls.paused && !tab.scratch) throw pausedByPerson();
    return closeTab(tab, leaving, abort);
  },

  "tab.release"(_, tab) {
    tab.own = false;
    release(tab);
  },

  async "tab.show"(_, tab) {
    const { windowId, active } = await chromeTab(tab);
    tab.seen = true;
    runtimeOf(tab).isBeingShown = !active;
    await chrome.tabs.update(tab.chromeId, { active: true });
    await chrome.windows.update(windowId, { focused: true });
  },

  "tab.begin": ignore,
  "tab.end": endCall,
  "tab.frames": (_, tab, abort) => listFrames(tab, abort),
  "tab.reachBlobs": (_, tab, abort) => reachBlobFrames(tab, abort),
  "tab.handoff": handOff,
  "tab.point": handOffToPoint,
  "tab.record": record,
  "tab.navigate"(destination, tab, abort) {
    beginActing(tab);
    watchBrowser(tab);
    return navigate(destination, tab, abort);
  },
  "tab.revive": reloadDiscarded,
  "tab.dialog"(answer, tab) {
    beginActing(tab);
    return answerDialog(answer, tab);
  },
  "tab.watch": ({ frames, isAdded }, tab, abort) => (isAdded ? watchFrames : watch)(frames, tab, abort),
  "tab.act": act,
  "tab.clipboard": (_, __, ___, agent) => readClipboard(agent),
  "tab.search": search,
  "tab.everyFrame": askEveryFrame,
  "tab.network": (_, tab) => network(tab),
  ...captureOps,
  ...diagnosticOps,
  ...visualOps,

  "debugger.attach": attach,
  "debugger.detach": (_, tab) => detach(tab),
  "debugger.unblock": startBlockedScript,
  async "debugger.command"(cdp, tab, abort, agent) {
    if (changesPage(cdp)) await mustShowNothingReadOnly(tab, agent);
    if (cdp.method.startsWith("Input.")) {
      beginActing(tab);
      postOwedState(tab);
      await requestRulesApplied(tab);
    }
    return runAllowedCommand(cdp, tab, abort);
  },
  "debugger.advanced"(enabled, tab) {
    tab.advanced = enabled;
    tabStateChanged.emit(tab);
    save();
  },
};

function brand(): string {
  const { userAgentData } = navigator as { userAgentData?: { brands: { brand: string; version: string }[] } };
  const real = userAgentData?.brands.filter(({ brand }) => !/^Not.*Brand$/.test(brand)) ?? [];
  const named = real.find(({ brand }) => brand !== "Chromium") ?? real[0];
  return named ? `${named.brand} ${named.version}` : "Chromium";
}
