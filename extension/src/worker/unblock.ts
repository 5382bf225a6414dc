// Starts a script that a page's CSP or Trusted Types policy forbids. While the debugger evaluates, Chrome lifts the ban
// on eval; so the debugger evaluates one line, which tells the waiting hook to go ahead.

import type { Blocked } from "../wire.gen";
import { ignore, until } from "./async";
import { debuggerDetaching, sendCommand } from "./debugger";
import { interruption } from "./interruptions";
import { runtimeOf } from "./runtime";
import type { Tab } from "./state";
import { byChromeId } from "./tabs";

/** The execution contexts of the page's own world in each frame, by session; "" is the tab's own. */
export type DebuggerSessions = Map<string, Set<number>>;

export async function startBlockedScript({ token, inFrame }: Blocked, tab: Tab): Promise<void> {
  const params = {
    expression: `dispatchEvent(new Event(${JSON.stringify(token)}))`,
    allowUnsafeEvalBlockedByCSP: true,
  };
  await until(inFrame ? inEveryFrame(tab, params) : sendCommand(tab, "Runtime.evaluate", params), interruption(tab));
}

/** Only the frame that made the token listens for it. */
async function inEveryFrame(tab: Tab, params: Record<string, unknown>): Promise<void> {
  const autoAttach = (on: boolean, id?: string) =>
    sendCommand(
      tab,
      "Target.setAutoAttach",
      { autoAttach: on, waitForDebuggerOnStart: false, flatten: true, filter: on ? [{ type: "iframe" }] : undefined },
      id,
    );
  try {
    // Attaching to a session adds those inside it, and a Map's iterator goes on to them.
    for (const [key, contexts] of sessionsOf(tab)) {
      const id = key || undefined;
      await Promise.all([autoAttach(true, id), sendCommand(tab, "Runtime.enable", {}, id)]).catch(ignore);
      await Promise.allSettled(
        [...contexts].map((contextId) => sendCommand(tab, "Runtime.evaluate", { ...params, contextId }, id)),
      );
    }
  } finally {
    await autoAttach(false).catch(ignore);
    for (const key of sessionsOf(tab).keys()) if (key) sessionsOf(tab).delete(key);
  }
}

function sessionsOf(tab: Tab): DebuggerSessions {
  const runtime = runtimeOf(tab);
  runtime.debuggerSessions ??= new Map([["", new Set<number>()]]);
  return runtime.debuggerSessions;
}

interface EventParams {
  sessionId: string;
  executionContextId: number;
  context: { id: number; auxData?: { isDefault?: boolean } };
}

export function installBlockedScripts(): void {
  chrome.debugger.onEvent.addListener(({ tabId, sessionId = "" }, method, raw) => {
    const tab = byChromeId(tabId);
    if (!tab) return;
    const params = raw as unknown as EventParams;
    const contexts = sessionsOf(tab).get(sessionId);
    if (method === "Target.attachedToTarget") sessionsOf(tab).set(params.sessionId, new Set());
    if (method === "Runtime.executionContextCreated" && params.context.auxData?.isDefault)
      contexts?.add(params.context.id);
    if (method === "Runtime.executionContextDestroyed") contexts?.delete(params.executionContextId);
    if (method === "Runtime.executionContextsCleared") contexts?.clear();
  });

  debuggerDetaching.on((tab) => {
    runtimeOf(tab).debuggerSessions = undefined;
  });
}
