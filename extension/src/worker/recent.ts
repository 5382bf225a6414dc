// The last few calls, for the person to see. Only the tool's name is kept: its arguments may be secret.

import type { Action } from "../common/popup";
import { type Agent, save, type Tab } from "./state";

const MAX_ACTIONS = 4;
/** Most calls have ended by then, and are not slowed by the saving. */
const SHOWN_WITHIN_MS = 250;

export const recentCalls: Action[] = [];

export function noteRecentCall(agent: Agent, tab: Tab, tool: string): void {
  if (tab.scratch) return;
  recentCalls.unshift({ agent: agent.name, tool, handle: tab.handle, at: Date.now() });
  recentCalls.splice(MAX_ACTIONS);
  save(SHOWN_WITHIN_MS);
}
