import type { Policy, Sites } from "../wire.gen";

/** What the person lets agents do on a site. */
export type Access = "allow" | "ask" | "readOnly" | "block";

/** The person's choices. A site takes in its subdomains, and the longest name that fits decides. */
export interface Consent {
  sites: Record<string, Access>;
  others: Access;
}

/** An agent's own policy, with the person's choices. An address must pass both. */
export interface SiteRules extends Policy {
  consent?: Consent;
}

/** An address that belongs to no site, such as about:blank, is always allowed. */
export function allows(rules: SiteRules, address: string): boolean {
  return opens(accessTo(rules, address));
}

export function opens(access: Access): boolean {
  return access === "allow" || access === "readOnly";
}

export function accessTo({ allowed, blocked, consent }: SiteRules, address: string): Access {
  const url = urlOf(address);
  if (!url || url.protocol === "about:" || url.protocol === "data:") return "allow";
  if (includes(blocked, url) || (allowed && !includes(allowed, url))) return "block";
  if (!consent) return "allow";
  // The browser's own pages are no sites to ask about, and no extension gets into them.
  if (!url.protocol.startsWith("http")) return consent.others === "block" ? "block" : "allow";
  return accessToHost(consent, hostOf(address));
}

export function accessToHost(consent: Consent, host: string): Access {
  return consent.sites[namedSite(consent, host) ?? ""] ?? consent.others;
}

export function allowsEverySite({ allowed, blocked, consent }: SiteRules): boolean {
  const isOpen = !consent || [consent.others, ...Object.values(consent.sites)].every(opens);
  return isOpen && !allowed && !blocked.domains.length && !blocked.origins.length;
}

/** The site in the person's list that decides for the host, if one does. */
export function namedSite({ sites }: Consent, host: string): string | undefined {
  const fitting = Object.keys(sites).filter((site) => isWithin(host, site));
  return fitting.sort((a, b) => b.length - a.length)[0];
}

export function isWithin(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}

export function hostOf(address: string): string {
  return urlOf(address)?.hostname.replace(/\.$/, "") ?? "";
}

function urlOf(address: string): URL | null {
  return URL.parse(address.replace(/^(blob|view-source):/, "").replace(/^ws/, "http"));
}

function includes({ domains, origins }: Sites, url: URL): boolean {
  const host = hostOf(url.href);
  const origin = `${url.protocol}//${host}${url.port && `:${url.port}`}`;
  return origins.includes(origin) || domains.some((domain) => isWithin(host, domain));
}
