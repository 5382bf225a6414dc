// Everything that must outlive the worker, which Chrome may stop at any time. No event is handled before it is back.

import type { Approval } from "../common/popup";
import type { Consent } from "../common/sites";
import type { Answer, Dialog, Gesture, HotEvent, Notice, Pairing, Policy } from "../wire.gen";
import { Signal } from "./async";

/** The part of a tab that is stored. The rest is in TabRuntime. */
export interface Tab {
  readonly handle: number;
  /** Changes when Chrome discards the tab. */
  chromeId: number;
  /** The id of the agent that holds the tab. */
  holder?: string;
  own?: boolean;
  scratch?: boolean;
  /** Another tab's page asked for this one. */
  popup?: boolean;
  /** The person has had the tab in front. */
  seen?: boolean;
  /** A call has run on the tab, so that a navigation is news. */
  used?: boolean;
  /** The person took the tab back, and no agent may have it until they hand it over again. */
  withheld?: boolean;
  /** One of the calls has given the page input. */
  acting?: boolean;
  /** The running call does more than read or check. */
  mayAct?: boolean;
  /** The running call could change something, as --read-only judges that. */
  mayChange?: boolean;
  /** The agent has acted in the tab since the person last did, so what the page does is the agent's doing. */
  isAgentsTurn?: boolean;
  /** The hosts of the documents that the tab has had while held. Their workers get the holder's request rules. */
  hosts?: string[];
  /** Calls now running on the tab. */
  calls: number;
  callBeganAt?: number;
  /** When the last call ended. */
  calledAt?: number;
  /** When the last call got its last answer. Its reply came later, and may have reached the agent before its end reached us. */
  lookedAt?: number;
  /** The person can see the tab. */
  inFront?: boolean;
  /** What its page's Vite client did last. */
  hot?: HotEvent[];
  /** One of its pages has had a service worker or a shared worker, whose requests belong to no tab. */
  hasTablessWorker?: boolean;
  filming?: boolean;
  advanced?: boolean;
  lease?: { epoch: number; reason: string; lingerMs: number };
  armed?: Answer;
  /** The dialog that the debugger holds open, and whether the agent caused it. */
  dialog?: { open: Dialog; ours: boolean; suggested?: string };
  notices: Notice[];
  /** What the person has done since the agent last asked. Absent unless the tab is being recorded. */
  gestures?: Gesture[];
  /** Our frame numbers by Chrome's frame id. */
  frames: Record<number, number>;
  lastFrame: number;
  /** By our frame number. */
  nextRef: Record<number, number>;
}

export interface Agent {
  readonly id: string;
  name: string;
  graceMs: number;
  policy: Policy;
  current?: number;
  /** When its claims lapse. Absent while it is linked. */
  leavesAt?: number;
  /** The person pressed Cancel on the debugger's banner. */
  debuggerRefused?: boolean;
  /** The sites that the person has been asked about for it, oldest first. */
  questions?: string[];
  /** Their answers, by site, other than those that hold for every agent. */
  grants?: Record<string, Grant>;
  /** What it has typed into secret fields, and what has been seen in them. A page's flood cannot push out the former. */
  secrets?: { typed: string[]; seen: string[] };
}

export interface Grant {
  answer: Exclude<Approval, "always">;
  at: number;
  /** One of the agent's tabs has been on the site since. */
  hasArrived?: boolean;
}

export const tabs = new Map<number, Tab>();
export const agents = new Map<string, Agent>();

/** Kept in storage.local, so that no handle comes back after a reload of the extension or a restart of the browser. */
export const profile = { version: 1, id: "", lastHandle: 0 };

/** What the person has set in the popup. */
export interface Controls extends Consent {
  version: 2;
  paused: boolean;
  /** They have said what holds for all other sites, so the popup no longer offers to ask. */
  hasChosen?: boolean;
  name?: string;
  pairing?: Pairing;
}

type ControlsV1 = Pick<Controls, "paused" | "name" | "pairing"> & { version: 1; blocked: string[] };

/** Kept in storage.local. */
export const controls: Controls = { version: 2, paused: false, sites: {}, others: "allow" };

export function migrateControls(stored: Controls | ControlsV1): Controls {
  if (stored.version !== 1) return stored;
  const { blocked, ...kept } = stored;
  return { ...kept, version: 2, sites: Object.fromEntries(blocked.map((site) => [site, "block"])), others: "allow" };
}

/** Anything changed that the popup or the badge may show. */
export const stateChanged = new Signal<[]>();

let isRestored = false;
const restoring = Promise.withResolvers<void>();

/** Resolves once restoreState has read everything back. */
export const restored = restoring.promise;

export function restoreState(): void {
  readStorage().then(restoring.resolve, restoring.reject);
}

async function readStorage(): Promise<void> {
  const [local, session] = await Promise.all([
    chrome.storage.local.get<{ profile?: typeof profile; controls?: Controls | ControlsV1 }>(["profile", "controls"]),
    chrome.storage.session.get<{ tabs?: Tab[]; agents?: Agent[] }>(["tabs", "agents"]),
  ]);
  Object.assign(profile, local.profile ?? { id: crypto.randomUUID() });
  if (local.controls) Object.assign(controls, migrateControls(local.controls));
  if (!local.profile) await saveProfile();
  for (const tab of session.tabs ?? []) tabs.set(tab.handle, { ...tab, calls: 0 });
  for (const agent of session.agents ?? []) agents.set(agent.id, agent);
  isRestored = true;
}

/** Wraps a listener so that it runs with the state in place. Events keep their order. */
export function whenRestored<Args extends unknown[]>(
  listener: (...args: Args) => unknown,
): (...args: Args) => undefined {
  return (...args) => {
    if (isRestored) listener(...args);
    else restored.then(() => listener(...args));
  };
}

export function saveProfile(): Promise<void> {
  return chrome.storage.local.set({ profile });
}

export function saveControls(): Promise<void> {
  stateChanged.emit();
  return chrome.storage.local.set({ controls });
}

let nextSave: { at: number; timer: ReturnType<typeof setTimeout> } | undefined;

/** Writes the state within that time. A burst of changes costs one write. */
export function save(withinMs = 20): void {
  const at = performance.now() + withinMs;
  if (nextSave && nextSave.at <= at) return;
  clearTimeout(nextSave?.timer);
  nextSave = { at, timer: setTimeout(write, withinMs) };
}

function write(): void {
  nextSave = undefined;
  stateChanged.emit();
  chrome.storage.session.set({ tabs: [...tabs.values()], agents: [...agents.values()] });
}
