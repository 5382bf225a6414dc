// An agent's site rules, as Chrome's request rules express them.

import { type Consent, isWithin, opens, type SiteRules } from "../common/sites";
import type { Sites } from "../wire.gen";

export type Rule = Omit<chrome.declarativeNetRequest.Rule, "id">;
export type Condition = chrome.declarativeNetRequest.RuleCondition;

const ANY_SITE = { regexFilter: "^(http|ws)" };

/** The rule of the highest priority decides: a blocked site wins over an allowed one, and that over all the rest. */
export function rulesFor({ allowed, blocked, consent }: SiteRules): Rule[] {
  const rules = (conditions: Condition[], type: "allow" | "block", priority: number) =>
    conditions.map((condition) => ({ condition, action: { type }, priority }));
  return [
    ...rules(allowed ? [ANY_SITE] : [], "block", 1),
    ...rules(allowed ? conditionsFor(allowed, matchExactOrigin) : [], "allow", 2),
    ...rules(conditionsFor(blocked, matchAnySpelling), "block", 3),
    ...rules(consent ? withoutConsent(consent) : [], "block", 3),
  ];
}

/** Asking about all other sites stops only their pages and frames, or no page could load its scripts and pictures. */
function withoutConsent({ sites, others }: Consent): Condition[] {
  const names = Object.keys(sites);
  const except = (domains: string[]) => (domains.length ? { excludedRequestDomains: domains } : {});
  const conditions: Condition[] = Object.entries(sites)
    .filter(([, access]) => !opens(access))
    .map(([site]) => ({
      requestDomains: [site],
      ...except(names.filter((name) => name !== site && isWithin(name, site))),
    }));
  const rest = { ...ANY_SITE, ...except(names) };
  if (others === "block") conditions.push(rest);
  if (others === "ask") conditions.push({ ...rest, resourceTypes: ["main_frame", "sub_frame", "object"] });
  return conditions;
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
