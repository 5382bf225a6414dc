// The person's Pause and blocked sites, with each agent's own policy. They are checked here, in the extension, so that
// no server can waive them.

import { Fault } from "../common/fault";
import { hasTrait } from "../common/ops";
import { allows, allowsEverySite, type SiteRules } from "../common/sites";
import { type Agent, controls, type Tab } from "./state";

export function policyOf(agent: Agent | undefined): SiteRules {
  const { allowed, blocked = { domains: [], origins: [] } } = agent?.policy ?? {};
  const sites = Object.fromEntries(controls.blocked.map((site) => [site, "block" as const]));
  return { allowed, blocked, consent: { sites, others: "allow" } };
}

export function pausedByPerson(): Fault {
  return new Fault("POLICY_DENIED", "the person has paused Offstage. Wait, or ask them to resume it in its popup.");
}

export function mustNotBePaused(op: string): void {
  if (controls.paused && !hasTrait(op, "allowedWhilePaused")) throw pausedByPerson();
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
  if (hasTrait(op, "allowedOnAnySite") || allowsEverySite(policyOf(agent))) return;
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: tab.chromeId })) ?? [];
  for (const { url, frameId, errorOccurred } of frames) {
    const isTop = frameId === 0;
    if (isTop || !(errorOccurred || hasTrait(op, "checksOnlyTopFrame"))) mustAllow(agent, url);
  }
}
