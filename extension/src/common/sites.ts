import type { Policy, Sites } from "../wire.gen";

/** An address that belongs to no site, such as about:blank, is always allowed. */
export function allows({ allowed, blocked }: Policy, address: string): boolean {
  const url = URL.parse(address.replace(/^(blob|view-source):/, "").replace(/^ws/, "http"));
  if (!url || url.protocol === "about:" || url.protocol === "data:") return true;
  return !includes(blocked, url) && (!allowed || includes(allowed, url));
}

export function allowsEverySite({ allowed, blocked }: Policy): boolean {
  return !allowed && !blocked.domains.length && !blocked.origins.length;
}

function includes({ domains, origins }: Sites, url: URL): boolean {
  const host = url.hostname.replace(/\.$/, "");
  const origin = `${url.protocol}//${host}${url.port && `:${url.port}`}`;
  return origins.includes(origin) || domains.some((domain) => host === domain || host.endsWith(`.${domain}`));
}
