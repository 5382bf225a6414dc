// The person's Pause and their choices by site, with each agent's own policy. They are checked here, in the extension,
// so that no server can waive them.

import { Fault } from "../common/fault";
import { hasTrait } from "../common/ops";
import { accessTo, accessToHost, allowsEverySite, hostOf, type SiteRules } from "../common/sites";
import { ignore, within } from "./async";
import { askPerson, consentChanged, consentFor, siteOf } from "./consent";
import { type Agent, controls, type Tab } from "./state";

/** How long a call waits for the person's answer. It is less than the least that any call is given. */
const APPROVAL_MS = 4000;

export function policyOf(agent: Agent | undefined): SiteRules {
  const { allowed, blocked = { domains: [], origins: [] } } = agent?.policy ?? {};
  return { allowed, blocked, consent: consentFor(agent) };
}

export function pausedByPerson(): Fault {
  return new Fault("POLICY_DENIED", "the person has paused Offstage. Wait, or ask them to resume it in its popup.");
}

export function mustNotBePaused(op: string): void {
  if (controls.paused && !hasTrait(op, "allowedWhilePaused")) throw pausedByPerson();
}

/** The popup and the activity page, where an agent could answer for the person or erase what it did. */
export function isOurOwnPage(address: string): boolean {
  return address.startsWith("chrome-extension:") && hostOf(address) === chrome.runtime.id;
}

/** On a site to ask about, it asks the person and fails with APPROVAL_PENDING. */
export function mustAllow(agent: Agent | undefined, address: string | undefined, isMinor = false): void {
  if (!address) return;
  if (isOurOwnPage(address)) throw new Fault("POLICY_DENIED", "Offstage's own pages are for the person alone.");
  const access = accessTo(policyOf(agent), address);
  if (access === "block") throw new Fault("POLICY_DENIED", whyBlocked(agent, address));
  if (access !== "ask") return;
  if (agent) askPerson(agent, address, isMinor);
  throw new Fault(
    "APPROVAL_PENDING",
    `the person has been asked in Offstage's popup whether you may use ${siteOf(address)}, and has not answered yet. ` +
      "Nothing was done there. Tell them, and repeat the call once they have answered.",
  );
}

/** mustAllow, after a short wait for the answer. The requests of one call pass the same time, and so share one wait. */
export async function awaitConsent(
  agent: Agent | undefined,
  address: string | undefined,
  abort: AbortSignal,
  since = Date.now(),
) {
  const isPending = () => !!address && accessTo(policyOf(agent), address) === "ask";
  if (agent && address && isPending()) {
    askPerson(agent, address);
    const limited = within(Math.max(0, since + APPROVAL_MS - Date.now()), abort);
    await consentChanged.first(() => !isPending() || undefined, limited).catch(ignore);
    abort.throwIfAborted();
  }
  mustAllow(agent, address);
}

export function isAnySiteReadOnly(): boolean {
  return controls.others === "readOnly" || Object.values(controls.sites).includes("readOnly");
}

export function mustNotBeReadOnly(agent: Agent | undefined, address: string | undefined): void {
  if (!address || accessTo(policyOf(agent), address) !== "readOnly") return;
  const cause = `the person has made ${hostOf(address)} read only for agents, so nothing was done.`;
  throw new Fault("POLICY_DENIED", `${cause} Work by reading; only they can change that, in Offstage's popup.`);
}

/** Real input goes to whichever frame is under the pointer or has the focus. */
export async function mustShowNothingReadOnly(tab: Tab, agent: Agent): Promise<void> {
  if (!isAnySiteReadOnly()) return;
  for (const { url } of await framesOf(tab)) mustNotBeReadOnly(agent, url);
}

/** A picture, a log or the debugger takes in every frame, so each must be allowed. One that was stopped shows nothing. */
export async function mustShowOnlyAllowed(tab: Tab, agent: Agent, op: string, abort: AbortSignal): Promise<void> {
  if (hasTrait(op, "allowedOnAnySite") || allowsEverySite(policyOf(agent))) return;
  const shown = (await framesOf(tab)).filter(
    ({ frameId, errorOccurred }) => frameId === 0 || !(errorOccurred || hasTrait(op, "checksOnlyTopFrame")),
  );
  await Promise.all(shown.map(({ url }) => awaitConsent(agent, url, abort, tab.callBeganAt)));
}

async function framesOf(tab: Tab): Promise<chrome.webNavigation.GetAllFrameResultDetails[]> {
  return (await chrome.webNavigation.getAllFrames({ tabId: tab.chromeId })) ?? [];
}

function whyBlocked(agent: Agent | undefined, address: string): string {
  const site = URL.parse(address)?.host || "that address";
  if (accessTo(policyOf(undefined), address) === "block") {
    return `the person has blocked ${site} for agents. Go elsewhere; only they can unblock it, in Offstage's popup.`;
  }
  return accessToHost(consentFor(agent), hostOf(address)) === "block"
    ? `the person was asked, and does not want you to use ${site}. Go elsewhere.`
    : `${site} is outside this server's --allow-origin or inside its --block-origin. Go elsewhere, or change the setting.`;
}
