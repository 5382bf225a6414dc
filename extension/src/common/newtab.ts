// Which links and forms ask for a new tab, and what to do in Chrome's place. No report means: leave it to Chrome.

import type { TabState } from "./port";
import type { Report } from "./report";
import { allows } from "./sites";

export function newTabForLink(
  link: HTMLAnchorElement | HTMLAreaElement,
  isAsked: boolean,
  tabState: TabState,
): Report | undefined {
  if (link.hasAttribute("download") || !(isAsked || isNewTab(link.target))) return undefined;
  // Only the page that made a blob can open it.
  if (link.protocol === "blob:") return tabState.advanced ? undefined : { blocked: link.href };
  const keepsOpener = link.relList.contains("opener") && tabState.advanced && allows(tabState.policy, link.href);
  return /^https?:/.test(link.href) && !keepsOpener ? { open: link.href } : undefined;
}

/** Only a GET can be repeated from its address. A POST needs Chrome, which raises the tab, and so advanced mode. */
export function newTabForForm(
  form: HTMLFormElement,
  submitter: HTMLElement | null,
  tabState: TabState,
): Report | undefined {
  const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
  const url = URL.parse(setting("action"), document.baseURI);
  if (!url || !isNewTab(setting("target"))) return undefined;
  if (!allows(tabState.policy, url.href)) return { open: url.href }; // For the worker to refuse.
  if (!/^(get)?$/i.test(setting("method"))) return tabState.advanced ? undefined : { blocked: url.href };
  const fields = [...new FormData(form, submitter)].map(([name, value]) => [
    name,
    typeof value === "string" ? value : value.name,
  ]);
  url.search = new URLSearchParams(fields).toString();
  return { open: url.href };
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
