// Request rules for each held tab, so that a request to a forbidden site is stopped before it is sent, also when it is
// a redirect, a frame or the page's own fetch.

import { allowsEverySite } from "../common/sites";
import type { Policy, Sites } from "../wire.gen";
import { Queue } from "./async";
import { policyOf } from "./policy";
import { runtimeOf } from "./runtime";
import { agents, type Tab } from "./state";
import { tabHeld, tabReleased } from "./tabs";

type Rule = chrome.declarativeNetRequest.Rule;
type Condition = chrome.declarativeNetRequest.RuleCondition;

const changes = new Queue();
/** True at first, because an earlier worker may have left rules behind. */
let mayHaveRules = true;

/** Resolves once the tab's rules are in force. If Chrome refused them it rejects, and the tab cannot be used. */
export async function requestRulesApplied(tab: Tab): Promise<void> {
  await runtimeOf(tab).requestRulesApplied;
}

export function updateRequestRules(tab: Tab): void {
  const done = changes.run(async () => {
    const policy = policyOf(agents.get(tab.holder ?? ""));
    const wanted = tab.holder && !allowsEverySite(policy) ? rulesFor(policy) : [];
    if (!wanted.length && !mayHaveRules) return;
    const existing = await chrome.declarativeNetRequest.getSessionRules();
    const outdated = existing.filter(({ condition }) => condition.tabIds?.includes(tab.chromeId));
    const firstId = existing.reduce((most, { id }) => Math.max(most, id), 0) + 1;
    // Without a list of types a rule leaves out the page itself.
    const everywhere = {
      tabIds: [tab.chromeId],
      resourceTypes: Object.values(chrome.declarativeNetRequest.ResourceType),
    };
    await chrome.declarativeNetRequest.updateSessionRules({
      removeRuleIds: outdated.map(({ id }) => id),
      addRules: wanted.map((rule, i) => ({
        ...rule,
        id: firstId + i,
        condition: { ...rule.condition, ...everywhere },
      })),
    });
    mayHaveRules = existing.length - outdated.length + wanted.length > 0;
  });
  runtimeOf(tab).requestRulesApplied = done;
}

/** The rule of the highest priority decides: a blocked site wins over an allowed one, and that over all the rest. */
export function rulesFor({ allowed, blocked }: Policy): Omit<Rule, "id">[] {
  const rules = (conditions: Condition[], type: "allow" | "block", priority: number) =>
    conditions.map((condition) => ({ condition, action: { type }, priority }));
  return [
    ...rules(allowed ? [{ regexFilter: "^(http|ws)" }] : [], "block", 1),
    ...rules(allowed ? conditionsFor(allowed, matchExactOrigin) : [], "allow", 2),
    ...rules(conditionsFor(blocked, matchAnySpelling), "block", 3),
  ];
}

function conditionsFor({ domains, origins }: Sites, forOrigin: (origin: URL) => Condition[]): Condition[] {
  return [
    ...(domains.length ? [{ requestDomains: domains }] : []),
    ...origins.flatMap((origin) => forOrigin(new URL(origin))),
  ];
}

export function matchExactOrigin({ origin }: URL): Condition[] {
  return [origin, origin.replace(/^http/, "ws")].map((prefix) => ({ urlFilter: `|${prefix}/` }));
}

/**
 * Matches the origin also with a user name before the host, or a dot after it. Chrome limits the size of a pattern, so
 * the host is left to requestDomains, which takes in its subdomains too.
 */
function matchAnySpelling({ protocol, hostname, port }: URL): Condition[] {
  const scheme = protocol === "https:" ? "(https|wss)" : "(http|ws)";
  const isIPv6 = hostname.startsWith("[");
  const anyHost = isIPv6 ? "\\[[^/]*\\]" : "[^/:]*";
  return [{ requestDomains: [hostname], regexFilter: `^${scheme}://([^/]*@)?${anyHost}${port && `:${port}`}/` }];
}

export function installRequestRules(): void {
  tabHeld.on(updateRequestRules);
  tabReleased.on(updateRequestRules);
}
