// What the worker knows of a tab only while it runs: ports, timers and promises, none of which can be stored. All of it
// is lost when Chrome stops the worker. What must outlive that is in Tab, in state.ts.

import type { BrowserWatch } from "./activity";
import type { Journal } from "./journal";
import type { PageConnection } from "./pages";
import type { Outlet } from "./requests";
import type { Tab } from "./state";
import type { DebuggerSessions } from "./unblock";

export interface TabRuntime {
  // Frames and their scripts.

  /** The connected page scripts, by our frame number. */
  pages: Map<number, PageConnection>;
  /** For each frame number, the id of the parent document that knows which of its iframes that is. */
  introducedFrames?: Map<number, string | undefined>;
  /** The origins, as match patterns, in which our scripts are registered for this tab. The newest is last. */
  scriptOrigins?: string[];
  /** For each frame number, when a document committed in which Chrome starts those scripts by itself. */
  scriptsComingSince: Map<number, number>;

  // The running call.

  /** Aborts the requests that are waiting on the page. */
  interruption?: AbortController;
  /** What the browser has begun since the last action. */
  watch?: BrowserWatch;
  /** When a request was last answered, in epoch milliseconds. */
  answeredAt?: number;
  /** The holder has been told of news since its call began. */
  hasSentNews?: boolean;
  /** The tool that it is of, and the page that it is about. */
  callTool?: string;
  callUrl?: string;
  /** What the agent is waiting for the person to do. */
  handoff?: string;

  /** The agent is bringing the tab to the front. */
  isBeingShown?: boolean;

  // The top frame's navigation.

  /** The address that it is on its way to. */
  pendingUrl?: string;
  /** The address at which it last arrived. */
  lastUrl?: string;
  /** Chrome's id of its last request for a page. */
  pageRequestId?: string;
  /** When its last navigation began, in epoch milliseconds. */
  navigationBeganAt?: number;
  /** Goes on with the navigation, while the worker holds a beforeunload dialog in Chrome's place. */
  onLeaveAccepted?: () => Promise<unknown>;

  // Popups.

  /** Resolves once every popup that the tab has asked for is open and announced. */
  popupsOpened?: Promise<unknown>;
  /** The last tab that its page opened. */
  lastPopup?: { tab: Tab; url: string; at: number };
  /** The popups of a scratch tab, which are scratch tabs too and close with it. */
  scratchPopups?: Tab[];

  // Requests and the log.

  /** Until then its page may open a tab, because the agent has acted. */
  mayOpenUntil?: number;
  /** The person has taken the tab to a site that its holder may not reach. */
  isOutOfBounds?: boolean;
  /** What stops each collector of its requests, by the outlet that it listens to. */
  collectors: Map<Outlet | undefined, () => void>;
  journal?: Journal;
  isCheckpointDue?: boolean;

  // The debugger.

  /** Ends the lease. It is absent while a running call uses the lease. */
  leaseTimer?: ReturnType<typeof setTimeout>;
  debuggerSessions?: DebuggerSessions;
  /** Chrome's identifier of the script that gives new documents an emulated location. */
  geolocationScript?: string;
}

const runtimes = new WeakMap<Tab, TabRuntime>();

export function runtimeOf(tab: Tab): TabRuntime {
  let runtime = runtimes.get(tab);
  if (!runtime) {
    runtime = { pages: new Map(), scriptsComingSince: new Map(), collectors: new Map() };
    runtimes.set(tab, runtime);
  }
  return runtime;
}
