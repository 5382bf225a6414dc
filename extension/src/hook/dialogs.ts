// Answers the agent's dialogs in Chrome's place. Left to Chrome, one in a hidden tab is dismissed unseen, and one in
// a visible tab stops the page until the person comes.

import { belongsToAgent } from "../common/tabState";
import type { Answer } from "../wire.gen";
import { hasBeenActedOn } from "./cause";
import { report, tab } from "./context";
import { installed, wrap } from "./patch";
import { noteLeaving } from "./work";

const MAX_MESSAGE = 2000;

/** The navigation that a held beforeunload would go on with. */
let heldNavigation: NavigateEvent | undefined;
const routed = new WeakSet<NavigateEvent>();
let unmute: (() => void) | undefined;

export function installDialogs(): void {
  for (const kind of ["alert", "confirm", "prompt"] as const) {
    wrap(window, kind, (native, args) => {
      const message = String(args[0] ?? "").slice(0, MAX_MESSAGE);
      if (!tab.state) {
        // Too early to know whose tab this is. The report is dropped if it turns out to be the person's.
        const result = native(...args);
        report({ dialog: { kind, message, answer: { accept: result === true || typeof result === "string" } } });
        return result;
      }
      if (tab.state.recording && !belongsToAgent(tab.state)) return recordAnswer(kind, native(...args));
      if (!belongsToAgent(tab.state) || tab.state.attached) return native(...args);
      const { accept, text } = answer(kind, message);
      if (kind === "prompt") return accept ? (text ?? String(args[1] ?? "")) : null;
      return kind === "confirm" ? accept : undefined;
    });
  }

  wrap(window, "print", (native) => {
    if (!belongsToAgent(tab.state)) return native();
    return report({ dialog: { kind: "print", message: "", answer: { accept: false } } });
  });

  wrap(NavigateEvent.prototype, "intercept", (native, args, event) => {
    routed.add(event);
    return native(...args);
  });
  listenAfterRouter();
}

function recordAnswer<Result>(kind: string, result: Result): Result {
  const text = typeof result === "string" ? result : undefined;
  const accept = kind === "alert" || result === true || text !== undefined;
  report({ gesture: { kind: "answer", at: Date.now(), answer: { accept, text } } });
  return result;
}

/** The page's router must have its turn first: a navigation that it takes over leaves no page. */
export function listenAfterRouter(): void {
  navigation.removeEventListener("navigate", onNavigate);
  navigation.addEventListener("navigate", onNavigate, { signal: installed });
}

/** This event comes before beforeunload, and unlike that one it can stop a navigation without a dialog. */
function onNavigate(event: NavigateEvent): void {
  if (event.destination.sameDocument || event.downloadRequest !== null || event.defaultPrevented || routed.has(event))
    return;
  const isOursToAsk = event.cancelable && belongsToAgent(tab.state);
  const mayLeave = isOursToAsk ? runBeforeUnload(undefined) : true;
  if (mayLeave) {
    noteLeaving();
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
  muteBeforeUnload();
  return true;
}

/** Goes where the page was going when its beforeunload was held. */
export function continueNavigation(): void {
  if (!heldNavigation) return;
  const { formData, sourceElement, navigationType, destination } = heldNavigation;
  heldNavigation = undefined;
  if (!unmute) muteBeforeUnload();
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

function answer(kind: string, message: string, given?: Answer): Answer {
  const armed = given ? undefined : tab.state?.armed;
  if (armed && tab.state) tab.state.armed = undefined;
  const chosen = given ?? armed ?? { accept: false };
  report({ dialog: { kind, message, answer: chosen, armed: !!(given ?? armed) } });
  return chosen;
}

/** Listeners that are older than ours still run, so every way in which they could ask for the dialog is closed too. */
function muteBeforeUnload(): void {
  const { prototype } = BeforeUnloadEvent;
  const returnValue = Object.getOwnPropertyDescriptor(prototype, "returnValue") ?? {};
  const handler = window.onbeforeunload;
  const stop = (event: Event) => event.stopImmediatePropagation();
  Object.defineProperty(prototype, "returnValue", { ...returnValue, set() {} });
  prototype.preventDefault = () => {};
  window.onbeforeunload = null;
  window.addEventListener("beforeunload", stop, true);
  unmute = () => {
    Object.defineProperty(prototype, "returnValue", returnValue);
    Reflect.deleteProperty(prototype, "preventDefault");
    window.onbeforeunload ??= handler;
    window.removeEventListener("beforeunload", stop, true);
  };
}
