// The rules for tabs that do not exist yet know only which site opened one. So they can stop a tab that the person, or
// another agent, opens from the same site at that moment. Such a tab is loaded again as soon as it is known.

import { allows } from "../common/sites";
import { ignore } from "./async";
import { isPosting } from "./formResults";
import { policyOf } from "./policy";
import { BLOCKED, guardsNewTabs, requestRulesApplied, updateRequestRules } from "./requestRules";
import { agents, whenRestored } from "./state";
import { heldByChromeId } from "./tabs";

/** Chrome's ids of the tabs that came under those rules, until their first navigation ends. */
const guarded = new Set<number>();

async function loadAgain(chromeId: number, url: string): Promise<void> {
  const holder = agents.get(heldByChromeId(chromeId)?.holder ?? "");
  if ((holder && !allows(policyOf(holder), url)) || isPosting(chromeId)) return;
  await requestRulesApplied();
  await chrome.tabs.reload(chromeId);
}

export function installBystanders(): void {
  chrome.tabs.onCreated.addListener(
    whenRestored(({ id }) => {
      if (id === undefined || !guardsNewTabs()) return;
      guarded.add(id);
      updateRequestRules(true);
    }),
  );
  chrome.webNavigation.onErrorOccurred.addListener(
    whenRestored(({ tabId, frameId, url, error }) => {
      if (frameId === 0 && guarded.delete(tabId) && error === BLOCKED) loadAgain(tabId, url).catch(ignore);
    }),
  );
  chrome.webNavigation.onCommitted.addListener(({ tabId }) => guarded.delete(tabId));
}
