// Requests to the page script in one frame of a held tab.

import { Fault, messageOf, pageChanged } from "../common/fault";
import { hasTrait } from "../common/ops";
import type { FrameOps, Response } from "../common/port";
import { allows } from "../common/sites";
import type { PageOps, ProbeOps } from "../wire.gen";
import { until } from "./async";
import { chromeFrameOf, MAIN_FRAME } from "./frameNumbers";
import { inject, injectionFault, loadProbe } from "./injection";
import { interruption } from "./interruptions";
import { type OnProgress, type PageConnection, pageConnected, post, postRequest } from "./pages";
import { awaitConsent, mustAllow, mustNotBeReadOnly, policyOf } from "./policy";
import { requestRulesApplied } from "./requestRules";
import { runtimeOf } from "./runtime";
import { agents, type Tab } from "./state";
import { beginActing } from "./tabs";

const CONNECT_MS = 3000;
/** A script that Chrome starts by itself gets this long to connect. Sending a second copy would slow the load. */
const STARTING_MS = 500;

let lastRequest = 0;

/** Runs an operation in a frame, injecting the page script if need be. Returns the result as JSON text. */
export async function callPage(
  tab: Tab,
  frame: number,
  op: string,
  body: unknown,
  cancel: AbortSignal,
  onProgress?: OnProgress,
): Promise<string | undefined> {
  const abort = AbortSignal.any([cancel, interruption(tab)]);
  const page = runtimeOf(tab).pages.get(frame) ?? (await connect(tab, frame, abort));
  abort.throwIfAborted();
  const [agent, address] = [agents.get(tab.holder ?? ""), addressOfPage(page)];
  if (!hasTrait(op, "allowedOnAnySite") && !allows(policyOf(agent), address)) {
    if (frame !== MAIN_FRAME) mustAllow(agent, address, true);
    await awaitConsent(agent, address, abort, tab.callBeganAt);
    if (runtimeOf(tab).pages.get(frame) !== page) throw pageChanged();
  }
  mustAllowInput(tab, frame, op);
  const probe = /^page\.(\w+)\//.exec(op)?.[1];
  if (probe && !page.probes.has(probe)) {
    await until(loadProbe(tab, frame, probe), abort);
    if (runtimeOf(tab).pages.get(frame) !== page) throw pageChanged();
    page.probes.add(probe);
  }
  if (actsInPage(tab, op)) {
    beginActing(tab);
    await requestRulesApplied(tab);
    abort.throwIfAborted();
    if (runtimeOf(tab).pages.get(frame) !== page) throw pageChanged();
  }
  const id = ++lastRequest;
  const answer = Promise.withResolvers<Response>();
  page.waiting.set(id, { ...answer, onProgress });
  try {
    postRequest(tab, page, { id, op, body, nextRef: tab.nextRef[frame] ?? 1, sentAt: Date.now() });
    const { json, error } = await until(answer.promise, abort);
    if (error) throw new Fault(error.code, error.message);
    return json;
  } finally {
    page.waiting.delete(id);
    if (abort.aborted) post(page.port, { cancel: id });
  }
}

/** Fails if the operation gives input or runs a script, and the frame's site is read only. */
export function mustAllowInput(tab: Tab, frame: number, op: string): void {
  const page = runtimeOf(tab).pages.get(frame);
  if (page && hasTrait(op, "beginsActing")) mustNotBeReadOnly(agents.get(tab.holder ?? ""), addressOfPage(page));
}

/** A blank frame has its parent's origin, and a sandboxed one has none. */
function addressOfPage({ port: { sender } }: PageConnection): string {
  return (sender?.origin === "null" ? sender.url : sender?.origin) ?? "";
}

/** The expression of a wait or an assertion is no action: what happens meanwhile may well be the person's doing. */
function actsInPage(tab: Tab, op: string): boolean {
  if (op === "page.eval.begin") return !!(tab.mayAct || tab.scratch);
  // frame.act carries the input of another operation. Only the worker sends it, so wire does not declare it.
  return op === "frame.act" || hasTrait(op, "beginsActing");
}

type Ops = PageOps & ProbeOps & FrameOps;

/** callPage for the worker's own questions. */
export async function askPage<Op extends keyof Ops>(
  tab: Tab,
  frame: number,
  op: Op,
  params: Ops[Op]["params"],
  abort: AbortSignal,
  onProgress?: OnProgress,
): Promise<Ops[Op]["result"]> {
  return JSON.parse((await callPage(tab, frame, op, params, abort, onProgress)) ?? "null");
}

async function connect(tab: Tab, frame: number, abort: AbortSignal): Promise<PageConnection> {
  const chromeFrame = chromeFrameOf(tab, frame);
  const failed = new AbortController();
  const send = () =>
    inject(tab, chromeFrame).then(
      // A document that is replaced right after the injection never connects.
      () => setTimeout(() => failed.abort(pageChanged()), CONNECT_MS),
      async (error) => failed.abort(await injectionFault(tab, frame, messageOf(error)).catch((gone) => gone)),
    );
  const waitMs = (runtimeOf(tab).scriptsComingSince.get(frame) ?? 0) + STARTING_MS - Date.now();
  const sending = setTimeout(send, Math.max(0, waitMs));
  const ours = (other: Tab, number: number, page: PageConnection) =>
    other === tab && number === frame ? page : undefined;
  return pageConnected.first(ours, AbortSignal.any([abort, failed.signal])).finally(() => clearTimeout(sending));
}
