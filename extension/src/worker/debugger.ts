// The debugger's leases. Attaching shows a banner in every tab of the person's, so a lease always runs out: it is
// renewed only by a call that asks for it, and ends with its holder's link.

import { Fault, messageOf } from "../common/fault";
import type { CDP, Lease, LeaseRequest } from "../wire.gen";
import { ignore, Queue, Signal, until } from "./async";
import { ALLOWED_METHODS } from "./cdpAllowlist";
import { interruption } from "./interruptions";
import { runtimeOf } from "./runtime";
import { sendEvent } from "./servers";
import { type Agent, agents, save, type Tab, whenRestored } from "./state";
import { byChromeId, chromeTab, tabReleased, tabStateChanged } from "./tabs";

/** These events are many, and servers read them from the tab's journal. */
const FOR_THE_JOURNAL = /^(Network|Audits|Log)\./;

/** Chrome's refusals, and what each means. */
const REFUSALS: [RegExp, string][] = [
  [
    /different extension/,
    "another extension, such as a password manager, has a frame in this page, and Chrome allows no debugger beside one. Close its menu or reload the page; what needs no debugger still works.",
  ],
  [
    /Cannot access a \w+:|gallery cannot/,
    "Chrome allows no debugger on its own pages. Go elsewhere with browser_navigate.",
  ],
  [
    /Cannot attach to this target/,
    "Chrome allows no debugger on this page: it is a certificate warning, or a policy forbids it.",
  ],
  [
    /restricted by policy/i,
    "a policy of the person's organisation forbids the debugger, so do not ask again. Reading and acting still work, and so does a screenshot of a tab that is in front.",
  ],
  [/not attached|Detached while/, "the debugger was detached during the call. Look at the page before going on."],
];

export const protocolEvent = new Signal<[Tab, string, unknown]>();
/** The debugger is about to go, or has just been taken away. */
export const debuggerDetaching = new Signal<[Tab]>();

// Chrome refuses to attach twice, so attaching and detaching take turns.
const attachQueue = new Queue();
let lastEpoch = Date.now();

export async function attach(
  { reason, lingerMs }: LeaseRequest,
  tab: Tab,
  abort: AbortSignal,
  agent: Agent,
): Promise<Lease> {
  if (agent.debuggerRefused) throw refusedByPerson();
  stopLeaseTimer(tab);
  const epoch = await attachQueue.run(async () => {
    abort.throwIfAborted();
    if (!tab.lease) {
      await chrome.debugger.attach({ tabId: tab.chromeId }, "1.3").catch((error) => throwUnavailable(tab, error));
      // Not awaited: a page that is stuck answers nothing, and must not hold up other tabs.
      sendCommand(tab, "Page.enable").catch(ignore);
    }
    tab.lease = { epoch: tab.lease?.epoch ?? ++lastEpoch, reason, lingerMs };
    return tab.lease.epoch;
  });
  tabStateChanged.emit(tab);
  renewLease(tab);
  save();
  return { epoch };
}

/** Starts the lease running down, once the calls that used it have ended. */
export function renewLease(tab: Tab): void {
  if (!tab.lease || tab.calls > 0 || runtimeOf(tab).leaseTimer) return;
  runtimeOf(tab).leaseTimer = setTimeout(() => detach(tab), tab.lease.lingerMs);
}

function stopLeaseTimer(tab: Tab): void {
  const runtime = runtimeOf(tab);
  clearTimeout(runtime.leaseTimer);
  runtime.leaseTimer = undefined;
}

export function detach(tab: Tab): Promise<void> {
  return attachQueue.run(async () => {
    if (!tab.lease) return;
    endLease(tab, "the lease ended");
    await chrome.debugger.detach({ tabId: tab.chromeId }).catch(ignore);
  });
}

export async function runAllowedCommand(
  { method, params, session }: CDP,
  tab: Tab,
  abort: AbortSignal,
): Promise<unknown> {
  if (!ALLOWED_METHODS.has(method)) throw new Fault("POLICY_DENIED", `the extension does not allow ${method}.`);
  const interrupted = interruption(tab);
  interrupted.throwIfAborted();
  return until(
    sendCommand(tab, method, params as Record<string, unknown>, session),
    AbortSignal.any([abort, interrupted]),
  );
}

export function sendCommand(
  tab: Tab,
  method: string,
  params?: Record<string, unknown>,
  sessionId?: string,
): Promise<unknown> {
  return chrome.debugger
    .sendCommand({ tabId: tab.chromeId, sessionId }, method, params)
    .catch((error) => throwUnavailable(tab, error, method));
}

function endLease(tab: Tab, reason: string): void {
  debuggerDetaching.emit(tab);
  stopLeaseTimer(tab);
  tab.lease = undefined;
  tabStateChanged.emit(tab);
  sendEvent(tab, "debugger.detached", reason);
  save();
}

function refusedByPerson(): Fault {
  const cause = "the person pressed Cancel on the debugger's banner.";
  return new Fault("DEBUGGER_UNAVAILABLE", `${cause} Work without it, or ask them to allow it in Offstage's popup.`);
}

async function throwUnavailable(tab: Tab, error: unknown, method?: string): Promise<never> {
  await chromeTab(tab);
  if (agents.get(tab.holder ?? "")?.debuggerRefused) throw refusedByPerson();
  const refusal = messageOf(error);
  const known = REFUSALS.find(([pattern]) => pattern.test(refusal))?.[1];
  throw new Fault(
    "DEBUGGER_UNAVAILABLE",
    known ?? `Chrome refused the debugger: ${refusal}`,
    known ? undefined : method,
  );
}

export function installDebugger(): void {
  tabReleased.on(detach);

  chrome.debugger.onEvent.addListener(
    whenRestored(({ tabId, sessionId }, method, params) => {
      const tab = byChromeId(tabId);
      if (!tab?.lease) return;
      protocolEvent.emit(tab, method, params);
      if (!FOR_THE_JOURNAL.test(method)) sendEvent(tab, "debugger.event", { method, params, session: sessionId });
    }),
  );

  chrome.debugger.onDetach.addListener(
    whenRestored(({ tabId }, reason) => {
      const tab = byChromeId(tabId);
      const agent = agents.get(tab?.holder ?? "");
      if (agent && reason === "canceled_by_user") agent.debuggerRefused = true;
      if (tab?.lease) endLease(tab, reason);
    }),
  );
}
