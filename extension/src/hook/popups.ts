// The tabs that a script opens and closes, when they are the agent's.

import { type NewTab, namesOwnFrame, newTabForForm, newTabForLink } from "../common/newtab";
import { belongsToAgent } from "../common/tabState";
import { channel, tab } from "./context";
import { wrap } from "./patch";
import { noteLeaving } from "./work";

let heldClose: (() => void) | undefined;
let isLeftToChrome = false;

/**
 * The news that a tab has closed can overtake our word that the input arrived. So a close that input caused waits for
 * the worker's next question, which shows that it has that word.
 */
export function releaseClose(): void {
  heldClose?.();
  heldClose = undefined;
}

/** Answers whether the page script has opened or refused the tab, so that Chrome must not. */
function handOver(newTab: NewTab | undefined): boolean {
  if (!newTab) return false;
  isLeftToChrome = false;
  channel.send("newTab", newTab);
  return !isLeftToChrome;
}

export function installPopups(): void {
  channel.on("leftToChrome", () => {
    isLeftToChrome = true;
  });

  wrap(window, "open", (native, args) => {
    const [address, name, features] = [0, 1, 2].map((i) => String(args[i] ?? "")) as [string, string, string];
    if (!belongsToAgent(tab.state) || namesOwnFrame(name)) return native(...args);
    const url = address ? (URL.parse(address, document.baseURI)?.href ?? address) : "about:blank";
    const wantsOpener = !/noopener|noreferrer/i.test(features);
    // A window with a size or no address is one that its opener means to talk to.
    const needsChrome = wantsOpener && (features !== "" || url === "about:blank");
    const referrerPolicy = /noreferrer/i.test(features) ? "no-referrer" : "";
    return handOver({ url, needsChrome, wantsOpener, referrerPolicy }) ? null : native(...args);
  });

  wrap(window, "close", (native) => {
    if (!tab.state?.acting) return native();
    heldClose = native;
    return noteLeaving();
  });

  // Neither of these sends an event that the window hears.
  wrap(HTMLElement.prototype, "click", (native, _, link) => {
    const isLoose = link instanceof HTMLAnchorElement && !link.isConnected;
    return isLoose && belongsToAgent(tab.state) && handOver(newTabForLink(link, false)) ? undefined : native();
  });
  wrap(HTMLFormElement.prototype, "submit", (native, _, form) =>
    belongsToAgent(tab.state) && handOver(newTabForForm(form, null)) ? undefined : native(),
  );
}
