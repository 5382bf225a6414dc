// The cookies of a held tab's own host. The tab's address decides which those are, never the server.

import { Fault, messageOf } from "../common/fault";
import type { Cookie } from "../wire.gen";
import type { Tab } from "./state";
import { chromeTab } from "./tabs";

const SAME_SITE = { Strict: "strict", Lax: "lax", None: "no_restriction" } as const;

interface Jar {
  page: URL;
  storeId?: string;
}

export async function listCookies(tab: Tab): Promise<Cookie[]> {
  const { page, storeId } = await jarOf(tab);
  // Chrome matches a domain's subdomains, so asking for the last two labels finds every candidate.
  const isAddress = /^[\d.]+$|:/.test(page.hostname);
  const domain = isAddress ? page.hostname : page.hostname.split(".").slice(-2).join(".");
  const candidates = await chrome.cookies.getAll({ domain, storeId, partitionKey: {} });
  return candidates.map(fromChrome).filter((cookie) => isFor(page, cookie));
}

export async function setCookie(cookie: Cookie, tab: Tab): Promise<void> {
  const { name, value, domain, path, expires, httpOnly, secure } = cookie;
  const details = {
    ...(await placeOf(cookie, tab)),
    ...{ name, value, path, httpOnly, secure },
    domain: domain.startsWith(".") ? domain : undefined,
    expirationDate: expires < 0 ? undefined : expires,
    sameSite: SAME_SITE[cookie.sameSite as keyof typeof SAME_SITE],
  };
  await chrome.cookies.set(details).catch((error) => {
    const rules = "A value holds no semicolon, sameSite None needs secure, and secure needs https.";
    throw new Fault("BAD_ARGS", `Chrome refused the cookie: ${messageOf(error)} ${rules}`);
  });
}

/** chrome.cookies.remove would also take the cookies of that name on every shorter path. */
export function deleteCookie(cookie: Cookie, tab: Tab): Promise<void> {
  return setCookie({ ...cookie, expires: 1 }, tab);
}

async function placeOf(cookie: Cookie, tab: Tab) {
  const { page, storeId } = await jarOf(tab);
  if (!isFor(page, cookie))
    throw new Fault("POLICY_DENIED", "that cookie is not for the tab's host. Open its site first.");
  const { partitionKey: topLevelSite, _crHasCrossSiteAncestor: hasCrossSiteAncestor } = cookie;
  const partitionKey = topLevelSite ? { topLevelSite, hasCrossSiteAncestor } : undefined;
  return { url: `${page.origin}/`, storeId, partitionKey };
}

async function jarOf(tab: Tab): Promise<Jar> {
  const page = URL.parse((await chromeTab(tab)).url ?? "");
  if (page?.protocol !== "http:" && page?.protocol !== "https:")
    throw new Fault("RESTRICTED_PAGE", "the tab is on no site, so it has no cookies. Open one with browser_navigate.");
  const stores = await chrome.cookies.getAllCookieStores();
  return { page, storeId: stores.find(({ tabIds }) => tabIds.includes(tab.chromeId))?.id };
}

/** https://httpwg.org/specs/rfc6265.html#cookie-domain */
function isFor({ hostname }: URL, { domain, partitionKey }: Cookie): boolean {
  const isWithin = (suffix: string) => `.${hostname}`.endsWith(suffix);
  if (partitionKey && !isWithin(`.${URL.parse(partitionKey)?.hostname}`)) return false;
  return domain.startsWith(".") ? isWithin(domain) : domain === hostname;
}

function fromChrome(cookie: chrome.cookies.Cookie): Cookie {
  const { name, value, domain, path, expirationDate: expires = -1, httpOnly, secure } = cookie;
  const sameSite = Object.entries(SAME_SITE).find(([, theirs]) => theirs === cookie.sameSite)?.[0] ?? "Lax";
  const { topLevelSite: partitionKey, hasCrossSiteAncestor: _crHasCrossSiteAncestor } = cookie.partitionKey ?? {};
  return { name, value, domain, path, expires, httpOnly, secure, sameSite, partitionKey, _crHasCrossSiteAncestor };
}
