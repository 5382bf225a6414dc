import type { Standing } from "./port";

/** Dialogs, popups and file pickers are the agent's while it acts, and in a tab of its work that nobody is looking at. */
export function isAgents(standing: Standing | undefined): standing is Standing {
  return !!standing && (standing.acting || (document.hidden && (standing.own || standing.inCall)));
}
