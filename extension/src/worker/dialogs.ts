// Dialogs. Without the debugger the page's hook answers them and reports here; with it Chrome holds them open.

import type { Answer, Dialog, Leaving } from "../wire.gen";
import { ignore, until, within } from "./async";
import { debuggerDetaching, protocolEvent, sendCommand } from "./debugger";
import { mustHaveNoDraft } from "./drafts";
import { MAIN_FRAME } from "./frameNumbers";
import { dialogOpen, interrupt } from "./interruptions";
import { askPage } from "./pageCalls";
import { connectedFrames, pageReported } from "./pages";
import { runtimeOf } from "./runtime";
import { save, type Tab } from "./state";
import { isActing, isWithPerson, notify, tabStateChanged } from "./tabs";

/** A page gets this long to run its beforeunload handlers. After that the navigation goes ahead. */
const LEAVE_MS = 3000;

export async function answerDialog(answer: Answer, tab: Tab): Promise<Dialog | undefined> {
  const open = tab.dialog?.open;
  if (!open) return arm(tab, answer);
  if (!tab.dialog?.ours) throw dialogOpen(tab);
  await close(tab, answer);
  // Continuing the navigation runs beforeunload again, and the agent should hear of that dialog only once.
  tab.notices = tab.notices.filter(({ dialog }) => dialog?.kind !== "beforeunload");
  return { ...open, answer, armed: true };
}

/** Fails with DIALOG_OPEN if the page's question is held; accepting it then runs goOn. */
export async function mayLeave(
  tab: Tab,
  leaving: Leaving,
  abort: AbortSignal,
  goOn: (leaving: Leaving) => Promise<unknown>,
): Promise<boolean> {
  if (tab.dialog && !tab.dialog.ours) throw dialogOpen(tab);
  await dismiss(tab);
  if (!leaving.force) await mustHaveNoDraft(tab, abort);
  const limited = within(LEAVE_MS, abort);
  const ask = (frame: number) => askPage(tab, frame, "page.leave", leaving, limited).catch(ignore);
  // Any frame can ask to stay. The top one is asked even if it has no page script yet.
  const below = connectedFrames(tab).filter((frame) => frame !== MAIN_FRAME);
  const mayLeaveTop = (await ask(MAIN_FRAME)) ?? true;
  const may = mayLeaveTop && !(await Promise.all(below.map(ask))).includes(false);
  if (!runtimeOf(tab).onLeaveAccepted) return may;
  runtimeOf(tab).onLeaveAccepted = () => goOn({ ...leaving, answer: { accept: true } });
  throw dialogOpen(tab);
}

function arm(tab: Tab, answer: Answer | undefined): undefined {
  tab.armed = answer;
  tabStateChanged.emit(tab);
  save();
}

async function close(tab: Tab, { accept, text }: Answer): Promise<void> {
  const promptText = text ?? tab.dialog?.suggested;
  const goOn = runtimeOf(tab).onLeaveAccepted;
  runtimeOf(tab).onLeaveAccepted = undefined;
  tab.dialog = undefined;
  if (!goOn) await sendCommand(tab, "Page.handleJavaScriptDialog", { accept, promptText });
  // How that navigation ends is reported in a notice, like any other.
  else if (accept) await until(goOn(), AbortSignal.timeout(LEAVE_MS)).catch(ignore);
}

async function dismiss(tab: Tab): Promise<void> {
  if (!tab.dialog) return;
  notify(tab, { dialog: { ...tab.dialog.open, answer: { accept: false } } });
  await close(tab, { accept: false }).catch(ignore);
}

function onDialogOpened(
  tab: Tab,
  { type, message, defaultPrompt }: { type: string; message: string; defaultPrompt?: string },
  ours = isActing(tab) || !tab.inFront,
): void {
  const open = { kind: type, message };
  tab.dialog = { open, ours, suggested: defaultPrompt };
  const answer = tab.armed;
  if (ours && answer) {
    arm(tab, undefined);
    notify(tab, { dialog: { ...open, answer, armed: true } });
    close(tab, answer).catch(ignore);
    return;
  }
  if (ours && tab.calls > 0) notify(tab, { dialog: open });
  interrupt(tab, dialogOpen(tab));
}

export function installDialogs(): void {
  pageReported.on((tab, report, frame) => {
    if (!("dialog" in report)) return;
    if (!report.dialog.answer) {
      // The hook leaves nothing else open, so any other such report is the page's forgery.
      if (report.dialog.kind !== "beforeunload" || !tab.lease) return;
      runtimeOf(tab).onLeaveAccepted = () =>
        askPage(tab, frame, "frame.continueNavigation", undefined, AbortSignal.timeout(LEAVE_MS));
      return onDialogOpened(tab, { type: report.dialog.kind, message: "" }, true);
    }
    if (report.dialog.armed) arm(tab, undefined);
    if (!isWithPerson(tab)) notify(tab, report);
  });

  protocolEvent.on((tab, method, params) => {
    if (method === "Page.javascriptDialogOpening") onDialogOpened(tab, params as Parameters<typeof onDialogOpened>[1]);
    if (method === "Page.javascriptDialogClosed") tab.dialog = undefined;
  });

  // Nobody could answer the agent's dialog once the debugger has gone. The person's own stays for the person.
  debuggerDetaching.on((tab) => {
    if (tab.dialog?.ours) dismiss(tab);
    runtimeOf(tab).onLeaveAccepted = undefined;
    tab.dialog = undefined;
  });
}
