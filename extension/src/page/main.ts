// The page script, in the extension's isolated world of one frame. internal/wire says what each operation means.

import { Fault } from "../common/fault";
import { type Handlers, handlerFor } from "../common/ops";
import type { FrameOps } from "../common/port";
import type { PageOps } from "../wire.gen";
import { act } from "./act";
import { aim, focusedHit, hitTest, mapPointToParent } from "./aim";
import { hasUnsavedInput } from "./changeEvents";
import { setValue } from "./choices";
import { click } from "./click";
import { connect, type Handler } from "./connection";
import { diagnosticOps, listenForIssues } from "./diagnostics";
import { hasDraft, listenForDrafts } from "./drafts";
import { awaitEval, beginEval } from "./evaluate";
import { listenForFocus } from "./focusEvents";
import { describeFrame, recogniseFrame } from "./frames";
import { askHook } from "./hook";
import { insertText } from "./insertion";
import { pressKeys } from "./keyboard";
import * as kit from "./kit";
import { listenForNavigations, listenForNewTabs } from "./links";
import { callPageTool, hasWebMCP, listPageTools, pageToolNames } from "./pageTools";
import { listenForPerson } from "./person";
import { pictureOps } from "./pictures";
import { movePointer } from "./pointer";
import { probeHandlerFor } from "./probes";
import { stopPretending, stopPretendingUnlessPointedAt } from "./pseudoStates";
import { hasText, query } from "./query";
import { readBack } from "./readBack";
import type { PageRequest } from "./request";
import { scroll } from "./scroll";
import { listenForSecrets } from "./secrets";
import { selectedText } from "./selection";
import { pageState, settle } from "./settle";
import { snapshot } from "./snapshot";
import { forgetTerminal, listenForTerminalKeys, readCanvasTerminal } from "./terminal";
import { focusField, leaveField, typeInto } from "./typing";
import { endTypingWatches } from "./typingWatch";
import { beginUpload, deliver, stage } from "./upload";
import { beginWatch, endWatch } from "./watch";
import { listenForServiceWorker } from "./workerRequests";

const ops: Handlers<PageOps & FrameOps, [PageRequest]> = {
  "frame.describe": describeFrame,
  "frame.recognise": recogniseFrame,
  "frame.continueNavigation": () => askHook("continueNavigation", undefined),
  "frame.watch": beginWatch,
  "frame.settle"(settling, request) {
    askHook("releaseClose", undefined);
    return settle(settling, request);
  },
  "frame.act": (acting, request) => act(acting, request, ({ op, body }) => mustHandle(op)(body, request)),

  "page.snapshot": (scope) =>
    hasWebMCP() ? pageToolNames().then((tools) => ({ ...snapshot(scope), tools })) : snapshot(scope),
  "page.tools": listPageTools,
  "page.callTool": callPageTool,
  "page.hasText": hasText,
  "page.query": query,
  "page.aim": aim,
  "page.lift": mapPointToParent,
  "page.at": hitTest,
  "page.focused": focusedHit,
  ...pictureOps,
  ...diagnosticOps,

  "page.click": click,
  "page.pointer": movePointer,
  "page.keys": pressKeys,
  "page.insert": insertText,
  "page.focus": focusField,
  "page.blur": leaveField,
  "page.set": setValue,
  "page.readBack": readBack,
  "page.type": typeInto,
  "page.screen": readCanvasTerminal,

  "page.selectedText": selectedText,
  "page.hasPointer": () => !!document.querySelector(":root:hover"),
  "page.scroll": scroll,
  "page.upload.begin": beginUpload,
  "page.upload.stage": stage,
  "page.upload.deliver": deliver,
  "page.eval.begin": beginEval,
  "page.eval.await": awaitEval,

  "page.state": pageState,
  "page.unsaved": hasUnsavedInput,
  "page.draft": hasDraft,
  "page.leave": ({ answer }) => askHook("runBeforeUnload", answer) ?? true,
  "page.go": (delta) => history.go(delta),
};

function mustHandle(op: string): Handler {
  const handler = handlerFor(ops, op) ?? probeHandlerFor(op);
  if (handler) return handler;
  throw new Fault("NO_BROWSER", `the extension is too old to know ${op}. Run "offstage install", then reload it.`);
}

function listen(signal: AbortSignal): void {
  listenOnWindow(signal);
  listenForNavigations(signal);
  listenForIssues(signal);
  listenForServiceWorker(signal);
  signal.addEventListener("abort", stopPretending);

  // document.open, with which older editors fill their frames, erases the window's listeners.
  const rewrites = new MutationObserver((records) => {
    if (records.some(({ removedNodes }) => removedNodes.length)) listenOnWindow(signal);
  });
  rewrites.observe(document, { childList: true });
  signal.addEventListener("abort", () => rewrites.disconnect());
}

function listenOnWindow(signal: AbortSignal): void {
  listenForFocus(signal);
  listenForPerson(signal);
  listenForDrafts(signal);
  listenForSecrets(signal);
  listenForNewTabs(signal);
  listenForTerminalKeys(signal);
}

function callEnded(): void {
  endWatch();
  endTypingWatches();
  forgetTerminal();
  stopPretendingUnlessPointedAt();
  // Chrome lays a hidden page out only when asked. A hit test has it do so now, and not while the next call waits.
  if (document.hidden) document.elementFromPoint(0, 0);
}

declare global {
  /** The first copy of this script in a document owns the refs. A later one only has it connect again. */
  var connectOffstage: (() => void) | undefined;
  var offstageKit: typeof kit | undefined;
}

globalThis.offstageKit ??= kit;
globalThis.connectOffstage ??= () => connect({ handlerFor: mustHandle, listen, callEnded });
globalThis.connectOffstage();
