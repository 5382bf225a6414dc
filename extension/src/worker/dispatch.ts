// Takes each request to its handler, past the checks that no server can waive.

import { Fault, toFailure } from "../common/fault";
import { handlerFor } from "../common/ops";
import type { Message } from "../wire.gen";
import { until } from "./async";
import { beforeAnswer, beginCall } from "./calls";
import { MAIN_FRAME } from "./frameNumbers";
import { browserOps, tabOps } from "./ops";
import { callPage } from "./pageCalls";
import { mustNotBePaused, mustShowOnlyAllowed } from "./policy";
import type { ServerConnection } from "./servers";
import { tabs } from "./state";
import { mustHold } from "./tabs";

export async function dispatch(server: ServerConnection, request: Message): Promise<void> {
  const id = request.id ?? 0;
  const controller = new AbortController();
  const abort = controller.signal;
  server.running.set(id, controller);
  // The server cancels a request at its deadline, but the request must end there even if that word never comes.
  const deadline = request.timeoutMs ? setTimeout(() => controller.abort(), request.timeoutMs) : undefined;
  const answer: Message = { id };
  const run = async () => {
    if (!request.begin) return handle(server, request, abort);
    mustNotBePaused("tab.begin");
    const agent = server.mustBeAgent();
    const begun = await beginCall(request.begin, mustHold(agent, request.tab), agent, (unwanted) =>
      handle(server, request, AbortSignal.any([abort, unwanted])),
    );
    answer.begun = begun.info;
    return begun.answer;
  };
  try {
    const json = await until(run(), abort).finally(() => {
      const tab = tabs.get(request.tab ?? 0);
      if (tab) beforeAnswer(tab);
    });
    server.send(answer, json);
  } catch (error) {
    if (!abort.aborted) server.send({ ...answer, error: toFailure(error) });
  } finally {
    clearTimeout(deadline);
    server.running.delete(id);
  }
}

/** Returns the result as JSON text. */
async function handle(
  server: ServerConnection,
  { op = "", tab, frame, body }: Message,
  abort: AbortSignal,
): Promise<string | undefined> {
  mustNotBePaused(op);
  const browserOp = handlerFor(browserOps, op);
  if (browserOp) return JSON.stringify(await browserOp(body, server, abort));

  const agent = server.mustBeAgent();
  if (op.startsWith("page.")) return callPage(mustHold(agent, tab), frame ?? MAIN_FRAME, op, body, abort);
  await mustShowOnlyAllowed(mustHold(agent, tab), agent, op, abort);
  // The tab may have changed hands during that check, so mustHold is asked again.
  const tabOp = handlerFor(tabOps, op);
  if (tabOp) return JSON.stringify(await tabOp(body, mustHold(agent, tab), abort, agent));
  throw new Fault("NO_BROWSER", `the extension is too old to know ${op}. Run "offstage install", then reload it.`);
}
