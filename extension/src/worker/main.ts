// The worker's start. Chrome wakes a stopped worker only for listeners that are added in its first turn, which is
// why each module adds its own as it loads.

import { disconnectAgent } from "./agents";
import { ignore } from "./async";
import "./badge";
import "./controls";
import { syncContentScripts } from "./contentScripts";
import { dispatch } from "./dispatch";
import { noteWhatIsInFront } from "./focus";
import { stayConnected } from "./link";
import { agentDisconnected, requestReceived } from "./servers";
import { agents, restored, tabs, whenRestored } from "./state";
import { tabHeld } from "./tabs";

requestReceived.on(dispatch);
agentDisconnected.on(disconnectAgent);

// The pairing secret is stored there, and page scripts share a process with their page. Older browsers refuse.
chrome.storage.local.setAccessLevel?.({ accessLevel: "TRUSTED_CONTEXTS" }).catch(ignore);

chrome.runtime.onStartup.addListener(whenRestored(stayConnected));
chrome.alarms.onAlarm.addListener(whenRestored(stayConnected));
chrome.alarms.create("upkeep", { periodInMinutes: 0.5 });

restored.then(() => {
  // Whatever was linked to the previous worker is not linked to this one.
  for (const agent of agents.values()) disconnectAgent(agent);
  for (const tab of tabs.values()) if (tab.holder) tabHeld.emit(tab);
  syncContentScripts();
  noteWhatIsInFront();
  stayConnected();
});
