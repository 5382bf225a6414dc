// What the worker shows the person in the popup, and what the person can tell it.

import type { Access, Consent } from "./sites";

export const POPUP_PORT = "popup";

/** The person's answer about a site: for this time, for this agent's run, always, or not for this run. */
export type Approval = "visit" | "run" | "always" | "no";

export interface LinkStatus {
  kind:
    | "connecting"
    | "connected"
    | "versions differ"
    | "not installed"
    | "relay failed"
    | "awaiting relay"
    | "wrong code";
  /** The relay's version, or Chrome's error. */
  detail?: string;
}

export interface HeldTab {
  handle: number;
  chromeId: number;
  title: string;
  /** Why the debugger is attached. */
  debugger?: string;
  /** What the agent has asked the person to do. */
  handoff?: string;
}

export interface AgentView {
  id: string;
  name: string;
  isLinked: boolean;
  debuggerRefused: boolean;
  tabs: HeldTab[];
  /** The sites that it waits to be allowed on. */
  questions: string[];
  grants: { site: string; answer: Exclude<Approval, "always"> }[];
}

export interface Action {
  agent: string;
  tool: string;
  handle: number;
  at: number;
}

export interface Overview extends Consent {
  link: LinkStatus;
  paused: boolean;
  hasChosen: boolean;
  name: string;
  isPaired: boolean;
  agents: AgentView[];
  /** Newest first. */
  recent: Action[];
}

export interface PopupOps {
  pause: { params: boolean; result: unknown };
  takeBack: { params: number; result: unknown };
  hand: { params: { chromeId: number; agent: string }; result: unknown };
  answerHandoff: { params: { handle: number; isDone: boolean }; result: unknown };
  allowDebugger: { params: string; result: unknown };
  /** Takes the site as the person typed it. */
  addSite: { params: { site: string; access: Access }; result: unknown };
  /** Without an access the site leaves the list. */
  setSite: { params: { site: string; access?: Access }; result: unknown };
  setOthers: { params: Access; result: unknown };
  /** Without an answer an earlier one is taken back. */
  approve: { params: { agent: string; site: string; answer?: Approval }; result: unknown };
  clearActivity: { params: undefined; result: unknown };
  rename: { params: string; result: unknown };
  /** An empty code unpairs. */
  pair: { params: string; result: unknown };
}

export type ToPopup = { overview: Overview } | { op: keyof PopupOps; refusal?: string };
