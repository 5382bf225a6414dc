// Which links and forms ask for a new tab. page/newTabs.ts decides what becomes of each.

import { own } from "./members";

export interface NewTab {
  url: string;
  /** It is useless without its opener, or is a POST. Only Chrome can open such a tab, and raises it. */
  needsChrome?: boolean;
  /** It would keep its opener, but can do without. */
  wantsOpener?: boolean;
  referrerPolicy?: string;
}

export function newTabForLink(link: HTMLAnchorElement | HTMLAreaElement, isAsked: boolean): NewTab | undefined {
  if (link.hasAttribute("download") || !(isAsked || isNewTab(link.target))) return undefined;
  if (link.protocol === "blob:") return { url: link.href, needsChrome: true };
  if (!/^https?:/.test(link.href)) return undefined;
  const referrerPolicy = link.relList.contains("noreferrer") ? "no-referrer" : link.referrerPolicy;
  return { url: link.href, wantsOpener: link.relList.contains("opener"), referrerPolicy };
}

/** Only a GET can be repeated from its address. */
export function newTabForForm(form: HTMLFormElement, submitter: HTMLElement | null): NewTab | undefined {
  const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? own(form).getAttribute(name) ?? "";
  const url = URL.parse(setting("action"), document.baseURI);
  if (!url || !isNewTab(setting("target")) || /^dialog$/i.test(setting("method"))) return undefined;
  if (/^post$/i.test(setting("method"))) return { url: url.href, needsChrome: true };
  const fields = [...new FormData(form, submitter)].map(([name, value]) => [
    name,
    typeof value === "string" ? value : value.name,
  ]);
  url.search = new URLSearchParams(fields).toString();
  return { url: url.href, referrerPolicy: /\bnoreferrer\b/i.test(setting("rel")) ? "no-referrer" : "" };
}

export function namesOwnFrame(target: string): boolean {
  if (/^_(self|parent|top)$/i.test(target)) return true;
  return (
    target !== "" &&
    (target === window.name || !!document.querySelector(`:is(iframe, frame)[name="${CSS.escape(target)}"]`))
  );
}

function isNewTab(given: string): boolean {
  const target = given || (document.querySelector("base[target]")?.getAttribute("target") ?? "");
  // In a frame, a name may be that of a sibling that we cannot see.
  return /^_blank$/i.test(target) || (target !== "" && window === top && !namesOwnFrame(target));
}
