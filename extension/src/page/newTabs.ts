// What becomes of a new tab that a page asks for while it is the agent's. Chrome would open it in front. So it is opened
// by a Ctrl+click on a link of our own, which Chrome honours from an isolated world: the tab stays in the background,
// and the request is the page's own, with its cookies, referrer and sandbox.

import type { NewTab } from "../common/newtab";
import type { PopupReport } from "../common/report";
import { allows } from "../common/sites";
import { belongsToAgent } from "../common/tabState";
import { spendActivation } from "./activation";
import { report } from "./connection";
import { tabState } from "./hook";

const MAX_URL = 8 << 10;

/** Opens or refuses the tab. Answers false if it is left to Chrome. The page can forge the request, and gains nothing. */
export function standInForChrome({ url, needsChrome, wantsOpener, referrerPolicy }: NewTab): boolean {
  if (!belongsToAgent(tabState)) return false;
  const end = (outcome: PopupReport["outcome"]) => {
    report({ popup: { url: url.slice(0, MAX_URL), outcome } });
    return true;
  };
  const hasRealPress = tabState.advanced && navigator.userActivation.isActive;
  if (!spendActivation()) return end("unprompted");
  if (!allows(tabState.policy, url)) return end("forbidden");
  if (hasRealPress && (needsChrome || wantsOpener)) return false;
  if (needsChrome || !/^https?:/.test(url)) return end("blocked");

  const link = document.createElementNS("http://www.w3.org/1999/xhtml", "a");
  Object.assign(link, { href: url, target: "_blank", referrerPolicy: referrerPolicy ?? "" });
  link.dispatchEvent(
    new MouseEvent("click", navigator.platform.startsWith("Mac") ? { metaKey: true } : { ctrlKey: true }),
  );
  return end("opened");
}
