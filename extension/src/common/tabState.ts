import type { TabState } from "./port";

/** Dialogs, popups and file pickers are the agent's while it acts, and in a tab of its work that nobody is looking at. */
export function belongsToAgent(tabState: TabState | undefined): tabState is TabState {
  return !!tabState && (tabState.acting || (document.hidden && (tabState.own || tabState.inCall)));
}
