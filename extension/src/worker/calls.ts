// The beginning and end of a tool call on a tab. In between, its dialogs and popups are the agent's, its page clock
// runs, and its debugger lease does not run down.

import type { Ended, Ending, TabInfo } from "../wire.gen";
import { ignore } from "./async";
import { renewLease } from "./debugger";
import { fenced } from "./fence";
import { readLog } from "./logs";
import { mustNotBePaused, mustShowOnlyAllowed } from "./policy";
import { remember } from "./recent";
import { type Agent, save, type Tab } from "./state";
import { describe, mustHold, standingChanged } from "./tabs";

/** The call counts only once nothing can fail any more, since the server ends no call that it did not see begin. */
export async function beginCall(tool: string, tab: Tab, abort: AbortSignal, agent: Agent): Promise<TabInfo> {
  remember(agent, tab, tool);
  await fenced(tab);
  const info = await describe(tab, agent);
  abort.throwIfAborted();
  mustHold(agent, tab.handle);
  if (!tab.calls) tab.acting = false;
  tab.calls++;
  tab.used = true;
  tab.inFront = info.front;
  standingChanged.emit(tab);
  return info;
}

export async function endCall({ log: query }: Ending, tab: Tab, abort: AbortSignal, agent: Agent): Promise<Ended> {
  const readIfAllowed = async () => {
    mustNotBePaused("log.read");
    await mustShowOnlyAllowed(tab, agent, "log.read");
    return query && readLog(query, tab, abort);
  };
  // The log comes first: once the call has ended, the page no longer tells its own errors from the action's.
  const log = query && (await readIfAllowed().catch(ignore));
  tab.calls = Math.max(0, tab.calls - 1);
  tab.calledAt = Date.now();
  standingChanged.emit(tab);
  renewLease(tab);
  save();
  return { notices: tab.notices.splice(0), log };
}
