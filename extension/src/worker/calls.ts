// The beginning and end of a tool call on a tab. In between, its dialogs and popups are the agent's, its page clock
// runs, and its debugger lease does not run down.

import { FRESH_MS } from "../common/port";
import type { Beginning, Ended, Ending, TabInfo } from "../wire.gen";
import { ignore, sleep } from "./async";
import { renewLease } from "./debugger";
import { logDeed } from "./deeds";
import { MAIN_FRAME } from "./frameNumbers";
import { journalChanged } from "./journals";
import { mayHaveTrouble, readLog } from "./logs";
import { isConnected } from "./pages";
import { isAnySiteReadOnly, mustNotBePaused, mustNotBeReadOnly, mustShowOnlyAllowed } from "./policy";
import { noteRecentCall } from "./recent";
import { requestRulesApplied } from "./requestRules";
import { runtimeOf } from "./runtime";
import { keepSecrets } from "./secrets";
import { sendEvent } from "./servers";
import { type Agent, save, type Tab } from "./state";
import { describeTab, noticeAdded, tabStateChanged } from "./tabs";
import { setInFront } from "./turns";

/** The tab as a call found it, and the answer to the request that began the call, unless the tab was asleep. */
interface Begun<Answer> {
  info: TabInfo;
  answer?: Promise<Answer>;
}

export async function beginCall<Answer>(
  { tool, acts, changes }: Beginning,
  tab: Tab,
  agent: Agent,
  run: (unwanted: AbortSignal) => Promise<Answer>,
): Promise<Begun<Answer>> {
  noteRecentCall(agent, tab, tool);
  if (!tab.calls) tab.acting = false;
  tab.mayAct = acts || (tab.calls > 0 && tab.mayAct);
  tab.mayChange = changes;
  const began = Date.now();
  tab.callBeganAt = began;
  tab.calls++;
  tab.used = true;
  tabStateChanged.emit(tab);
  Object.assign(runtimeOf(tab), { callTool: tool, hasSentNews: false });

  const unwanted = new AbortController();
  try {
    await requestRulesApplied(tab);
    // The request need not wait for Chrome to describe the tab, unless that may well stop it.
    const mayRunAtOnce = isConnected(tab, MAIN_FRAME) && !(changes && isAnySiteReadOnly());
    const answer = mayRunAtOnce ? run(unwanted.signal) : undefined;
    answer?.catch(ignore);
    const info = { ...(await describeTab(tab, agent)), now: began };
    runtimeOf(tab).callUrl = info.url;
    if (changes) mustNotBeReadOnly(agent, info.url);
    setInFront(tab, !!info.front);
    if (!info.discarded && !info.frozen) return { info, answer: answer ?? run(unwanted.signal) };
    unwanted.abort();
    // The server wakes the page and asks again. By then the page must no longer take the first request on trust.
    if (answer) await sleep(2 * FRESH_MS);
    return { info };
  } catch (error) {
    // The server sends no tab.end for a call whose beginning failed.
    unwanted.abort();
    countCallEnded(tab);
    throw error;
  }
}

export async function endCall(
  { log: query, isUnheard, typed, deed = "" }: Ending,
  tab: Tab,
  abort: AbortSignal,
  agent: Agent,
): Promise<Ended> {
  if (typed) keepSecrets(agent, "typed", typed);
  const { callUrl = "", callTool = "", answeredAt } = runtimeOf(tab);
  tab.lookedAt = answeredAt ?? Date.now();
  logDeed(agent, callUrl, callTool, deed, tab.callBeganAt);
  const readIfAllowed = async () => {
    mustNotBePaused("log.read");
    await mustShowOnlyAllowed(tab, agent, "log.read", abort);
    return query && readLog({ causedSince: tab.callBeganAt, ...query }, tab, abort);
  };
  // The log comes first: once the call has ended, the page no longer tells its own errors from the action's.
  const log = query && (await readIfAllowed().catch(ignore));
  tab.calledAt = Date.now();
  countCallEnded(tab);
  return { notices: isUnheard ? [] : tab.notices.splice(0), log };
}

function countCallEnded(tab: Tab): void {
  tab.calls = Math.max(0, tab.calls - 1);
  tabStateChanged.emit(tab);
  renewLease(tab);
  save();
}

export function beforeAnswer(tab: Tab): void {
  runtimeOf(tab).answeredAt = Date.now();
  sendAnyNews(tab);
}

/** Tells the holder, once in a call, if the call's end will have something to say. */
function sendAnyNews(tab: Tab): void {
  if (!tab.calls || runtimeOf(tab).hasSentNews) return;
  if (!tab.notices.length && !mayHaveTrouble(tab, tab.callBeganAt ?? 0)) return;
  runtimeOf(tab).hasSentNews = true;
  sendEvent(tab, "tab.news", undefined);
}

export function installCalls(): void {
  // A navigation takes back the notice of its own arrival before it answers.
  noticeAdded.on((tab) => setTimeout(sendAnyNews, 0, tab));
  journalChanged.on((tab) => tab.notices.length || sendAnyNews(tab));
}
