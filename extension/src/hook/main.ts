// The hook runs in the page's own world, to see what the isolated one cannot. It changes nothing until the page script
// has accepted it, and puts everything back when dismissed.

import { type HookOps, INVITE, OFFER } from "../common/channel";
import { type Handlers, handlerFor } from "../common/ops";
import { apps, components, owners, route } from "./apps/components";
import { capturePointer, pointAtCaptor, setPressed } from "./capture";
import { endWatch, isBackground, watchIfUnwatched } from "./cause";
import { installClickables, pointAtClickables } from "./clickables";
import { installClipboard, setPastedClip, setReadableClip } from "./clipboard";
import { noteOlderAnimations } from "./clock/animations";
import { installClock, setClock, stopClock } from "./clock/clock";
import { announceNextFrame, invalidate, isFrameWanted } from "./clock/frames";
import { trackScrolling } from "./clock/view";
import { installConsole } from "./console";
import { channel, tab } from "./context";
import { devServer, installDevServers } from "./devServers/devServers";
import { pushedMap } from "./devServers/next";
import { installDialogs } from "./dialogs";
import { dragEffects, setDragEffects } from "./dragEffects";
import { beginEval, takeEvaluated } from "./evaluate";
import { expectChooser, fillChooser, fillInput, installChooser } from "./files/chooser";
import { setFilePaths } from "./files/given";
import { continueNavigation, installLeaving, listenAfterRouter, runBeforeUnload, unmuteBeforeUnload } from "./leaving";
import { installListeners, listensToFragment, listensToTransitions } from "./listeners";
import { uninstall, wrap } from "./patch";
import { installPermissions } from "./permissions";
import { installPopups, releaseClose } from "./popups";
import { installPrint, releasePrint } from "./print";
import { installRoots } from "./roots";
import { installWork } from "./sources/install";
import { expectElement, takeElement } from "./subject";
import { countWork, watchWork } from "./work";

const ops: Handlers<HookOps> = {
  tabState(tabState) {
    tab.state = tabState;
    setClock(tabState);
    releasePrint();
    listenAfterRouter();
    if (tabState.acting) watchIfUnwatched();
    if (tabState.inCall) return;
    endWatch();
    releaseClose();
    expectChooser(false);
    setPastedClip(undefined);
    unmuteBeforeUnload();
  },
  dismiss() {
    releaseClose();
    unmuteBeforeUnload();
    stopClock();
    uninstall();
    tab.state = undefined;
    releasePrint();
  },
  watch() {
    noteOlderAnimations();
    watchWork();
  },
  work: countWork,
  releaseClose,
  announceNextFrame,
  isFrameWanted,
  trackScrolling() {
    const element = takeElement();
    if (element) trackScrolling(element);
    invalidate();
  },
  listensToFragment,
  listensToTransitions: () => listensToTransitions(takeElement()),
  isBackground,
  pointAtClickables,
  runBeforeUnload,
  continueNavigation,
  flush() {},
  expectElement,
  beginEval,
  takeEvaluated,
  expectChooser,
  fillChooser,
  fillInput: () => fillInput(takeElement()),
  setFilePaths,
  setPressed,
  capturePointer: () => capturePointer(takeElement()),
  pointAtCaptor,
  setDragEffects,
  dragEffects,
  setReadableClip,
  setPastedClip,
  apps,
  components,
  owners,
  route,
  devServer,
  pushedMap,
};

/** A page script that has a hook already declines, and this copy stays idle. */
function offer(): boolean {
  const event = new MouseEvent(OFFER, { cancelable: true, relatedTarget: channel.node });
  const isAccepted = !window.dispatchEvent(event);
  if (isAccepted) install();
  return isAccepted;
}

function install(): void {
  installClock();
  installWork();
  installListeners();
  installRoots();
  installDialogs();
  installPrint();
  installLeaving();
  installPopups();
  installClickables();
  installChooser();
  installClipboard();
  installPermissions();
  installConsole();
  for (const name of ["focus", "blur"] as const) {
    wrap(HTMLElement.prototype, name, (native, args) => {
      native(...args);
      if (document.hidden) channel.send("focused", null);
    });
  }
  installDevServers();
}

channel.on("ask", (question) => {
  const { op, params } = typeof question === "string" ? { op: question, params: undefined } : question;
  channel.send("answer", handlerFor(ops, op)?.(params));
});

const isInstalled = offer();
if (!isInstalled) window.addEventListener(INVITE, offer, { once: true });
