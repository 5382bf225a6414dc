// The worker's start. Chrome wakes a stopped worker only for listeners that are added in its first turn, so nothing
// here may wait before it has added them all. No other module of the worker does anything when it is imported.

import { installActivity } from "./activity";
import { disconnectAgent, installAgents } from "./agents";
import { installApprovals } from "./approvals";
import { ignore } from "./async";
import { installBadge } from "./badge";
import { installBystanders } from "./bystanders";
import { installCalls } from "./calls";
import { installClipboard } from "./clipboard";
import { installContentScripts, syncContentScripts } from "./contentScripts";
import { installControls } from "./controls";
import { installDebugger } from "./debugger";
import { installDeedStore } from "./deedStore";
import { installDeeds } from "./deeds";
import { installDialogs } from "./dialogs";
import { dispatch } from "./dispatch";
import { installDownloads } from "./downloads";
import { installFocus, noteWhatIsInFront } from "./focus";
import { installFormResults } from "./formResults";
import { installInspector } from "./inspector";
import { installInterruptions } from "./interruptions";
import { installJournals } from "./journals";
import { stayConnected } from "./link";
import { installLogs } from "./logs";
import { installNavigation } from "./navigation";
import { installPages } from "./pages";
import { installPermissions } from "./permissions";
import { installPopups } from "./popups";
import { installPreload } from "./preload";
import { installRecorder } from "./recorder";
import { installRequestRules, updateRequestRules } from "./requestRules";
import { installRequests } from "./requests";
import { installSecrets } from "./secrets";
import { agentDisconnected, installServers, requestReceived } from "./servers";
import { agents, restored, restoreState, tabs, whenRestored } from "./state";
import { installTabs, tabHeld } from "./tabs";
import { installTurns } from "./turns";
import { installBlockedScripts } from "./unblock";
import { installVisual } from "./visual";

restoreState();

// Listeners to one event run in the order in which they were added. So a tab's waiting calls are interrupted before
// anything else of it is torn down, and a page's port is accepted before the log hears of its document.
installTabs();
installInterruptions();
installRequestRules();
installBystanders();
installServers();
installDebugger();
installPages();
installTurns();
installFormResults();
installDialogs();
installAgents();
installApprovals();
installBadge();
installControls();
installJournals();
installContentScripts();
installRequests();
installDownloads();
installNavigation();
installFocus();
installPopups();
installActivity();
installInspector();
installLogs();
installCalls();
installSecrets();
installDeedStore();
installDeeds();
installPreload();
installRecorder();
installBlockedScripts();
installVisual();
installClipboard();
installPermissions();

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
  updateRequestRules();
  syncContentScripts();
  noteWhatIsInFront();
  stayConnected();
});
