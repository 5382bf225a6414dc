// The person's Pause and blocked sites, with each agent's own policy. They are checked here, in the extension, so that
// no server can waive them.

import { Fault } from "../common/fault";
import { allows, allowsEverySite } from "../common/sites";
import type { Policy } from "../wire.gen";
import { type Agent, controls, type Tab } from "./state";

/** An agent may always say who it is, and let go. */
const WHILE_PAUSED = new Set(["hello", "goodbye", "tab.end", "tab.release", "debugger.detach"]);
/** These read nothing of a page, and are how a tab gets away from a site that is forbidden. */
const ON_ANY_SITE = new Set([
  ...WHILE_PAUSED,
  ...["tab.begin", "tab.describe", "tab.close", "tab.navigate", "debugger.advanced", "tab.network"],
  // These only pass questions on to frames, each of which is checked as it is asked.
  ...["tab.watch", "tab.act", "tab.search", "tab.everyFrame"],
]);

export function policyOf(agent: Agent | undefined): Policy {
  const { allowed, blocked = { domains: [], origins: [] } } = agent?.policy ?? {};
  return { allowed, blocked: { ...blocked, domains: [...blocked.domains, ...controls.blocked] } };
}

export function pausedByPerson(): Fault {
  return new Fault("POLICY_DENIED", "the person has paused Offstage. Wait, or ask them to resume it in its popup.");
}

export function mustNotBePaused(op: string): void {
  if (controls.paused && !WHILE_PAUSED.has(op)) throw pausedByPerson();
}

export function mustAllow(agent: Agent | undefined, address: string | undefined): void {
  if (!address || allows(policyOf(agent), address)) return;
  const site = URL.parse(address)?.host || "that address";
  const cause = allows(policyOf(undefined), address)
    ? `${site} is outside this server's --allow-origin or inside its --block-origin. Go elsewhere, or change the setting.`
    : `the person has blocked ${site} for agents. Go elsewhere; only they can unblock it, in Offstage's popup.`;
  throw new Fault("POLICY_DENIED", cause);
}

/** A picture, a log or the debugger takes in every frame, so each must be allowed. One that was stopped shows nothing. */
export async function mustShowOnlyAllowed(tab: Tab, agent: Agent, op: string): Promise<void> {
  if (ON_ANY_SITE.has(op) || allowsEverySite(policyOf(agent))) return;
  for (const { url, frameId, errorOccurred } of (await chrome.webNavigation.getAllFrames({ tabId: tab.chromeId })) ??
    []) {
    // The list of frames shows none of their content, and the top frame's snapshot needs it.
    if (frameId === 0 || (!errorOccurred && op !== "tab.frames")) mustAllow(agent, url);
  }
}
