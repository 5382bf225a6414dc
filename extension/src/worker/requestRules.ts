// Puts each agent's site rules in force, so that a request to a forbidden site is stopped before it is sent. They cover:
//
// - the tabs that it holds, and for a while those that have closed, whose last requests outlive them;
// - the shared and service workers of those tabs' sites, whose requests belong to no tab;
// - just after an action, tabs that do not exist yet, since a popup's request leaves before we hear of the popup.

import { allows, allowsEverySite, hostOf, type SiteRules } from "../common/sites";
import { ignore, Queue } from "./async";
import { policyOf } from "./policy";
import { runtimeOf } from "./runtime";
import { type Condition, type Rule, rulesFor } from "./siteConditions";
import { agents, type Tab, tabs, whenRestored } from "./state";
import { heldByChromeId, isActing, isWithPerson, tabHeld, tabReleased, tabStateChanged } from "./tabs";

/** Chrome gives up on a closed page's keepalive requests after 30 s. */
const CLOSED_MS = 35_000;
/** How long a page may open a tab after a press. */
const ACTIVATION_MS = 5000;
const NO_TAB = -1;
/** Chrome's error for a request that a rule stopped. */
export const BLOCKED = "net::ERR_BLOCKED_BY_CLIENT";

/** A tab, as far as the rules concern it. */
interface Subject {
  policy: SiteRules;
  chromeId: number;
  hosts: string[];
  /** The person is using it, so it may go to any page. */
  mayNavigate?: boolean;
  mayOpenTabs?: boolean;
}

const changes = new Queue();
/** Each held tab as it was last seen, since a tab that has closed no longer has a holder. */
const lastSeen = new WeakMap<Tab, Subject>();
const closed = new Set<Subject>();
/** What was last asked of Chrome, as JSON. It is unknown at first, because an earlier worker may have left rules. */
let requested: string | undefined;
let applied: Promise<void> = Promise.resolve();
let activationEnds: ReturnType<typeof setTimeout> | undefined;

/** Resolves once the rules are in force. If Chrome refused them it rejects, unless it is given a tab that needs none. */
export async function requestRulesApplied(tab?: Tab): Promise<void> {
  if (tab && allowsEverySite(policyOf(holderOf(tab)))) await applied.catch(ignore);
  else await applied;
}

export function guardsNewTabs(): boolean {
  return currentSubjects().some(({ mayOpenTabs }) => mayOpenTabs);
}

/** It costs nothing unless a rule changes. A new tab changes the list of those that exist. */
export function updateRequestRules(hasNewTab = false): void {
  const wanted = JSON.stringify(currentSubjects());
  if (wanted === requested && !hasNewTab) return;
  requested = wanted;
  applied = changes.run(apply);
  applied.catch(() => {
    requested = undefined;
  });
}

/** Notes that the tab is about to have a document from that address. */
export function noteHost(tab: Tab, url: string): void {
  const host = hostOf(url);
  if (!host || tab.hosts?.includes(host) || !/^https?:/.test(url) || !allows(policyOf(holderOf(tab)), url)) return;
  tab.hosts = [...(tab.hosts ?? []), host];
  updateRequestRules();
}

function holderOf(tab: Tab) {
  return agents.get(tab.holder ?? "");
}

function currentSubjects(): Subject[] {
  const held = tabs.values().flatMap((tab) => {
    // An agent that is leaving is forgotten before its tabs have closed.
    const policy = tab.holder && (holderOf(tab) ? policyOf(holderOf(tab)) : lastSeen.get(tab)?.policy);
    if (!policy) return [];
    const subject = { policy, chromeId: tab.chromeId, hosts: tab.hosts ?? [] };
    lastSeen.set(tab, subject);
    const { isOutOfBounds, mayOpenUntil = 0 } = runtimeOf(tab);
    if (isOutOfBounds && !tab.isAgentsTurn) return [];
    const mayOpenTabs = tab.isAgentsTurn && (isActing(tab) || Date.now() < mayOpenUntil);
    return [{ ...subject, mayNavigate: isWithPerson(tab), mayOpenTabs }];
  });
  return [...held, ...closed].filter(({ policy }) => !allowsEverySite(policy));
}

async function apply(): Promise<void> {
  const [existing, open] = await Promise.all([chrome.declarativeNetRequest.getSessionRules(), chrome.tabs.query({})]);
  const known = [NO_TAB, ...open.flatMap(({ id }) => id ?? [])];
  const byPolicy = Map.groupBy(currentSubjects(), ({ policy }) => JSON.stringify(policy));
  const rules = [...byPolicy].flatMap(([policy, subjects]) => rulesOver(subjects, JSON.parse(policy), known));
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: existing.map(({ id }) => id),
    addRules: rules.map((rule, i) => ({ ...rule, id: i + 1 })),
  });
}

function rulesOver(subjects: Subject[], policy: SiteRules, knownTabs: number[]): Rule[] {
  const idsOf = (some: Subject[]) => some.map(({ chromeId }) => chromeId);
  const hostsOf = (some: Subject[]) => [...new Set(some.flatMap(({ hosts }) => hosts))];
  // Without a list of types a rule leaves out the page itself.
  const inPage = Object.values(chrome.declarativeNetRequest.ResourceType).filter((type) => type !== "main_frame");
  const scopes: Condition[] = [
    { tabIds: idsOf(subjects), resourceTypes: inPage },
    { tabIds: idsOf(subjects.filter(({ mayNavigate }) => !mayNavigate)), resourceTypes: ["main_frame"] },
    { tabIds: [NO_TAB], initiatorDomains: hostsOf(subjects), resourceTypes: inPage },
    {
      excludedTabIds: knownTabs,
      initiatorDomains: hostsOf(subjects.filter(({ mayOpenTabs }) => mayOpenTabs)),
      resourceTypes: ["main_frame"],
    },
  ];
  return rulesFor(policy).flatMap((rule) =>
    scopes.flatMap((scope) => {
      const resourceTypes = scope.resourceTypes?.filter((type) => rule.condition.resourceTypes?.includes(type) ?? true);
      const condition = { ...rule.condition, ...scope, resourceTypes };
      const matchesNothing = Object.values(condition).some((value) => Array.isArray(value) && !value.length);
      return matchesNothing ? [] : [{ ...rule, condition }];
    }),
  );
}

function onTabStateChanged(tab: Tab): void {
  if (isActing(tab)) runtimeOf(tab).mayOpenUntil = Number.POSITIVE_INFINITY;
  else if (runtimeOf(tab).mayOpenUntil === Number.POSITIVE_INFINITY) {
    runtimeOf(tab).mayOpenUntil = Date.now() + ACTIVATION_MS;
    clearTimeout(activationEnds);
    activationEnds = setTimeout(updateRequestRules, ACTIVATION_MS + 1);
  }
  updateRequestRules();
}

function onReleased(tab: Tab): void {
  const subject = lastSeen.get(tab);
  if (subject && !tabs.has(tab.handle) && !allowsEverySite(subject.policy)) {
    closed.add(subject);
    setTimeout(() => {
      closed.delete(subject);
      updateRequestRules();
    }, CLOSED_MS);
  }
  lastSeen.delete(tab);
  tab.hosts = undefined;
  runtimeOf(tab).isOutOfBounds = false;
  updateRequestRules();
}

function onDocument({ tabId, frameId, url }: { tabId: number; frameId: number; url: string }): void {
  const tab = heldByChromeId(tabId);
  if (!tab) return;
  noteHost(tab, url);
  if (frameId !== 0) return;
  runtimeOf(tab).isOutOfBounds = isWithPerson(tab) && !allows(policyOf(holderOf(tab)), url);
  updateRequestRules();
}

export function installRequestRules(): void {
  tabHeld.on(async (tab) => {
    updateRequestRules();
    const frames = await chrome.webNavigation.getAllFrames({ tabId: tab.chromeId }).catch(ignore);
    for (const { url } of frames ?? []) if (tab.holder) noteHost(tab, url);
  });
  tabReleased.on(onReleased);
  tabStateChanged.on(onTabStateChanged);
  chrome.webNavigation.onBeforeNavigate.addListener(whenRestored(onDocument));
  chrome.webNavigation.onCommitted.addListener(whenRestored(onDocument));
}
