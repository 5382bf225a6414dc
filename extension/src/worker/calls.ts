// The beginning and end of a tool call on a tab. In between, its dialogs and popups are the agent's, its page clock
// runs, and its debugger lease does not run down.

import type { Beginning, Begun, Ended, Ending } from "../wire.gen";
import { ignore, within } from "./async";
import { renewLease } from "./debugger";
import { logDeed } from "./deeds";
import { journalChanged } from "./journals";
import { readLog } from "./logs";
import { mustNotBePaused, mustNotBeReadOnly, mustShowOnlyAllowed } from "./policy";
import { noteRecentCall } from "./recent";
import { requestRulesApplied } from "./requestRules";
import { runtimeOf } from "./runtime";
import { keepSecrets } from "./secrets";
import { sendEvent } from "./servers";
import { type Agent, save, type Tab } from "./state";
import { runStep } from "./steps";
import { describeTab, noticeAdded, tabStateChanged } from "./tabs";
import { setInFront } from "./turns";

/** The server cannot cancel a call's beginning, so a page gets only this long for the request that comes with it. */
const FIRST_REQUEST_MS = 1000;

export async function beginCall(
  { tool, first, acts, changes }: Beginning,
  tab: Tab,
  abort: AbortSignal,
  agent: Agent,
): Promise<Begun> {
  noteRecentCall(agent, tab, tool);
  if (!tab.calls) tab.acting = false;
  tab.mayAct = acts || (tab.calls > 0 && tab.mayAct);
  tab.mayChange = changes;
  tab.callBeganAt = Date.now();
  tab.calls++;
  tab.used = true;
  tabStateChanged.emit(tab);
  runtimeOf(tab).hasSentNews = false;
  if (tab.notices.length) sendNews(tab);

  const unwanted = new AbortController();
  try {
    await requestRulesApplied(tab);
    const limited = within(FIRST_REQUEST_MS, AbortSignal.any([abort, unwanted.signal]));
    // A tab in advanced mode may be woken first, which changes what the request would find.
    const answering = first && !tab.advanced ? runStep(first, tab, limited) : undefined;
    const info = await describeTab(tab, agent);
    Object.assign(runtimeOf(tab), { callTool: tool, callUrl: info.url });
    if (changes) mustNotBeReadOnly(agent, info.url);
    if (info.discarded || info.frozen) unwanted.abort();
    setInFront(tab, !!info.front);
    const answer = await answering;
    abort.throwIfAborted();
    return { info, first: limited.aborted ? undefined : answer };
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
  const { callUrl = "", callTool = "" } = runtimeOf(tab);
  logDeed(agent, callUrl, callTool, deed, tab.callBeganAt);
  const readIfAllowed = async () => {
    mustNotBePaused("log.read");
    await mustShowOnlyAllowed(tab, agent, "log.read", abort);
    return query && readLog(query, tab, abort);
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

function sendNews(tab: Tab): void {
  if (!tab.calls || runtimeOf(tab).hasSentNews) return;
  runtimeOf(tab).hasSentNews = true;
  sendEvent(tab, "tab.news", undefined);
}

export function installCalls(): void {
  noticeAdded.on(sendNews);
  journalChanged.on(sendNews);
}
