// Plays out beforeunload in Chrome's place, since Chrome raises a tab to ask. The page's handlers run once: for our
// event, and then not again for Chrome's.

import { belongsToAgent } from "../common/tabState";
import type { Answer } from "../wire.gen";
import { hasBeenActedOn } from "./cause";
import { report, tab } from "./context";
import { answer } from "./dialogs";
import { installed, wrap, wrapSetter } from "./patch";
import { noteLeaving } from "./work";

// Taken now, before the page or the hook itself replaces it.
const { addEventListener } = EventTarget.prototype;
/** A page that was hooked late may have used the name for something of its own. */
const router = navigation instanceof Navigation ? navigation : undefined;

/** The navigation that a held beforeunload would go on with. */
let heldNavigation: NavigateEvent | undefined;
const routed = new WeakSet<NavigateEvent>();
let unmute: (() => void) | undefined;

export function installLeaving(): void {
  wrap(NavigateEvent.prototype, "intercept", (native, args, event) => {
    routed.add(event);
    return native(...args);
  });
  listenAfterRouter();

  // Ours must come before the page's first listener. Any listener slows every navigation, so it comes no sooner.
  const listenFirst = () =>
    addEventListener.call(window, "beforeunload", onBeforeUnload, { capture: true, signal: installed });
  wrap(EventTarget.prototype, "addEventListener", (native, args, target) => {
    if (args[0] === "beforeunload" && (target ?? window) === window) listenFirst();
    return native(...args);
  });
  wrapSetter(window, "onbeforeunload", (native, args) => {
    if (args[0]) listenFirst();
    return native(...args);
  });
}

function onBeforeUnload(event: Event): void {
  if (!event.isTrusted) return;
  if (unmute) event.stopImmediatePropagation();
  // Nothing announces a script's move through history, or that a frame's parent is leaving. The handlers then run
  // for Chrome, and cannot ask.
  else if (tab.state?.acting) mute(event);
}

/** The page's router must have its turn first: a navigation that it takes over leaves no page. */
export function listenAfterRouter(): void {
  router?.removeEventListener("navigate", onNavigate);
  router?.addEventListener("navigate", onNavigate, { signal: installed });
}

/** This event comes before beforeunload, and unlike that one it can stop a navigation without a dialog. */
function onNavigate(event: NavigateEvent): void {
  if (event.destination.sameDocument || event.downloadRequest !== null || event.defaultPrevented || routed.has(event))
    return;
  const isOursToAsk = event.cancelable && belongsToAgent(tab.state);
  const mayLeave = isOursToAsk ? runBeforeUnload(undefined) : true;
  if (mayLeave) {
    noteLeaving(event.signal);
    return;
  }
  event.preventDefault();
  heldNavigation = event;
}

/** Runs the page's beforeunload handlers and answers whether it may be left. If so, Chrome will not ask again. */
export function runBeforeUnload(given: Answer | undefined): boolean {
  // Chrome too asks only for a page that someone has used.
  if (unmute || !(hasBeenActedOn() || navigator.userActivation.hasBeenActive)) return true;
  const event = document.createEvent("BeforeUnloadEvent");
  event.initEvent("beforeunload", false, true);
  window.dispatchEvent(event);
  const asks = event.defaultPrevented || !!event.returnValue;
  // Chrome would raise the tab to hold this dialog, even for the debugger. So the worker holds it instead.
  if (asks && !given && tab.state?.attached && !tab.state.armed) {
    report({ dialog: { kind: "beforeunload", message: "" } });
    return false;
  }
  const mayLeave = asks ? answer("beforeunload", "", given).accept : true;
  if (!mayLeave) return false;
  mute();
  return true;
}

/** Goes where the page was going when its beforeunload was held. */
export function continueNavigation(): void {
  if (!heldNavigation) return;
  const { formData, sourceElement, navigationType, destination } = heldNavigation;
  heldNavigation = undefined;
  if (!unmute) mute();
  const form =
    sourceElement instanceof HTMLFormElement ? sourceElement : (sourceElement as HTMLButtonElement | null)?.form;
  if (formData && form) form.requestSubmit(form === sourceElement ? null : (sourceElement as HTMLElement));
  else if (navigationType === "reload") location.reload();
  else if (navigationType === "replace") location.replace(destination.url);
  else location.assign(destination.url);
}

/** For a page that was not left after all, because the address was a download or the navigation was stopped. */
export function unmuteBeforeUnload(): void {
  unmute?.();
  unmute = undefined;
}

/** Listeners from before the hook came still run, so every way in which they could ask for the dialog is closed too. */
function mute(underway?: Event): void {
  const { prototype } = BeforeUnloadEvent;
  const returnValue = Object.getOwnPropertyDescriptor(prototype, "returnValue") ?? {};
  const handler = window.onbeforeunload;
  Object.defineProperty(prototype, "returnValue", { ...returnValue, set() {} });
  prototype.preventDefault = () => {};
  // This handler asks by returning a value.
  const silenced = handler && underway ? (event: BeforeUnloadEvent) => void handler.call(window, event) : null;
  window.onbeforeunload = silenced;
  unmute = () => {
    Object.defineProperty(prototype, "returnValue", returnValue);
    Reflect.deleteProperty(prototype, "preventDefault");
    if (window.onbeforeunload === silenced) window.onbeforeunload = handler;
  };
}
