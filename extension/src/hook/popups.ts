// The tabs that a script opens and closes, and its downloads, when they are the agent's.

import { namesOwnFrame, newTabForForm, newTabForLink } from "../common/newtab";
import { allows } from "../common/sites";
import { belongsToAgent } from "../common/tabState";
import { report, tab } from "./context";
import { installed, wrap } from "./patch";
import { noteLeaving } from "./work";

let heldClose: (() => void) | undefined;

/**
 * The news that a tab has closed can overtake our word that the input arrived. So a close that input caused waits for
 * the worker's next question, which shows that it has that word.
 */
export function releaseClose(): void {
  heldClose?.();
  heldClose = undefined;
}

export function installPopups(): void {
  wrap(window, "open", (native, args) => {
    const [address, name, features] = [0, 1, 2].map((i) => String(args[i] ?? "")) as [string, string, string];
    if (!belongsToAgent(tab.state) || namesOwnFrame(name)) return native(...args);
    const url = address ? (URL.parse(address, document.baseURI)?.href ?? address) : "about:blank";
    const wantsNoOpener = /noopener|noreferrer/i.test(features);
    if (!allows(tab.state.policy, url)) {
      report({ open: url }); // For the worker to refuse, and say why.
      return null;
    }
    if (!wantsNoOpener && tab.state.advanced && navigator.userActivation.isActive) return native(...args);
    // A window with a size or no address is one that its opener means to talk to. Without the opener it is useless.
    const needsOpener = !wantsNoOpener && (features !== "" || url === "about:blank");
    report(needsOpener ? { blocked: url } : { open: url });
    return null;
  });

  wrap(window, "close", (native) => {
    if (!tab.state?.acting) return native();
    heldClose = native;
    return noteLeaving();
  });

  // Neither of these sends an event that the window hears.
  wrap(HTMLElement.prototype, "click", (native, _, link) => {
    const isLoose = link instanceof HTMLAnchorElement && !link.isConnected;
    const instead = isLoose && belongsToAgent(tab.state) && newTabForLink(link, false, tab.state);
    return instead ? report(instead) : native();
  });
  wrap(HTMLFormElement.prototype, "submit", (native, _, form) => {
    const instead = belongsToAgent(tab.state) && newTabForForm(form, null, tab.state);
    return instead ? report(instead) : native();
  });

  navigation.addEventListener(
    "navigate",
    ({ destination, downloadRequest }) => {
      if (downloadRequest !== null && belongsToAgent(tab.state)) report({ download: destination.url.slice(0, 500) });
    },
    { signal: installed },
  );
}
