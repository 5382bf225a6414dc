import type { TabState } from "./port";

/** Dialogs, popups and file pickers are the agent's while it acts, and in a tab of its work that nobody is looking at. */
export function belongsToAgent<State extends TabState>(tabState: State | undefined): tabState is State {
  return !!tabState && (tabState.acting || (document.hidden && (tabState.own || tabState.inCall)));
}
