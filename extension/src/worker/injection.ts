// Puts our scripts into a document that is already there, and says why when Chrome refuses.

import { Fault, frameGone, messageOf, pageChanged } from "../common/fault";
import { chromeFrameOf, MAIN_FRAME } from "./frameNumbers";
import { isConnected } from "./pages";
import type { Tab } from "./state";
import { chromeTab } from "./tabs";

/** Chrome tells why it refused an injection only in the text of its error. */
const REFUSALS = {
  errorPage: /error page/,
  frameRemoved: /was removed|No frame with id/,
  blankPage: /about:blank/,
};

/** The blank page with which we open a tab has nothing to lose or to tell, and Chrome lets no script into it. */
export function isOurBlankPage(tab: Tab, url: string): boolean {
  const hasHadPage = isConnected(tab, MAIN_FRAME) || !!tab.nextRef[MAIN_FRAME];
  return !!tab.own && !tab.popup && !hasHadPage && (url === "" || url === "about:blank");
}

/** Both scripts do nothing new in a document that has them. */
export async function inject(tab: Tab, chromeFrame: number): Promise<void> {
  const where = { target: { tabId: tab.chromeId, frameIds: [chromeFrame] }, injectImmediately: true };
  await Promise.all([
    chrome.scripting.executeScript({ ...where, files: ["extension/dist/hook.js"], world: "MAIN" }),
    chrome.scripting.executeScript({ ...where, files: ["extension/dist/page.js"] }),
  ]);
}

export async function loadProbe(tab: Tab, frame: number, name: string): Promise<void> {
  const target = { tabId: tab.chromeId, frameIds: [chromeFrameOf(tab, frame)] };
  await chrome.scripting
    .executeScript({ target, injectImmediately: true, files: [`extension/dist/probe-${name}.js`] })
    .catch(async (error) => Promise.reject(await injectionFault(tab, frame, messageOf(error))));
}

export async function injectionFault(tab: Tab, frame: number, refusal: string): Promise<Fault> {
  const { url = "", discarded, status } = await chromeTab(tab);
  const restricted = (cause: string) => new Fault("RESTRICTED_PAGE", cause);
  if (discarded) return restricted("Chrome has discarded the tab to save memory. Reload it with browser_navigate.");
  if (status === "unloaded") return restricted("the tab has crashed. Reload it with browser_navigate.");
  if (REFUSALS.errorPage.test(refusal)) {
    return restricted(
      "Chrome is showing its own error page or certificate warning. Go elsewhere with browser_navigate.",
    );
  }
  if (REFUSALS.frameRemoved.test(refusal)) return frame === MAIN_FRAME ? pageChanged() : frameGone(frame);
  if (frame !== MAIN_FRAME) return restricted("Chrome lets no extension into that frame.");
  const isBlank = url === "about:blank" || url === "";
  // A popup is blank until its first page commits, which may have happened since the refusal.
  if (tab.popup && REFUSALS.blankPage.test(refusal) && (status === "loading" || !isBlank)) return pageChanged();
  if (isBlank) return restricted("the tab is blank. Open a page with browser_navigate.");
  return restricted(
    `Chrome lets no extension into ${JSON.stringify(url.slice(0, 200))}. Go elsewhere with browser_navigate.`,
  );
}
