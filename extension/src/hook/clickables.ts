// Finds elements that only a handler makes clickable. Handlers can be seen from the page's own world alone.

import { isInClosedRoot, pointAt } from "../common/channel";
import { isHookedLate } from "./context";
import { wrapSetter } from "./patch";

/** These are controls already, or have handlers for the sake of their descendants. */
const EXCLUDED = new Set(["a", "button", "input", "select", "textarea", "summary", "label", "html", "body", "form"]);
const CANDIDATES = `body :not(${[...EXCLUDED]})`;
const MAX_WAITING = 20_000;
/** This is matched against a function's source. */
const BOUND_OR_EMPTY = /^function[^{]*\{\s*(\[native code\]\s*)?\}$/;

let listenedTo: WeakRef<Element>[] = [];
const known = new WeakSet<Element>();
/** Set while some handlers may have been given unseen. */
let mustSearch = isHookedLate;

export function installClickables(): void {
  // React sets onclick on every element with an onClick, although it listens at the root.
  for (const { prototype } of [HTMLElement, SVGElement]) {
    wrapSetter(prototype, "onclick", (native, [handler], element) => {
      if (handler) notePressListener(element, handler);
      return native(handler);
    });
  }
}

export function notePressListener(target: unknown, handler: unknown): void {
  if (!(target instanceof Element) || EXCLUDED.has(target.localName) || known.has(target)) return;
  if (isReactsOwn(target, handler)) return;
  if (listenedTo.length < MAX_WAITING) listenedTo.push(new WeakRef(target));
  else mustSearch = true;
}

export function pointAtClickables(): void {
  listenedTo = listenedTo.filter((ref) => {
    const element = ref.deref();
    if (element?.isConnected) pointAtOnce(element);
    return element && !element.isConnected;
  });
  if (!mustSearch) return;
  mustSearch = false;
  for (const element of document.querySelectorAll<HTMLElement>(CANDIDATES)) {
    if (element.onclick && !isReactsOwn(element, element.onclick)) pointAtOnce(element);
  }
}

/** React marks a root or a portal's container, then gives it bound listeners and an empty onclick, whatever it holds. */
function isReactsOwn(element: Element, handler: unknown): boolean {
  const isContainer = Object.keys(element).some((key) => key.startsWith("_reactListening"));
  return isContainer && typeof handler === "function" && BOUND_OR_EMPTY.test(String(handler));
}

function pointAtOnce(element: Element): void {
  if (known.has(element) || isInClosedRoot(element)) return;
  known.add(element);
  pointAt(element);
}
