// What Chrome does to the focus as it draws a frame.

import { own } from "../../common/members";
import { isHookedLate } from "../context";
import { installed } from "../patch";
import { knownRoots } from "../roots";
import type { Steps } from "./loop";

/** An element has one chance to take the focus, in the first frame after its insertion. */
const tried = new WeakSet<Element>();
/** A document honours autofocus only once. */
let isAutofocusOver = false;

export function installFocus(): void {
  const leaveToChrome = () => {
    isAutofocusOver ||= !!document.querySelector("[autofocus]");
  };
  if (isHookedLate && document.readyState === "complete") leaveToChrome();
  window.addEventListener("visibilitychange", leaveToChrome, { capture: true, signal: installed });
}

/** https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates */
export function* autofocus(): Steps {
  if (isAutofocusOver) return;
  for (const candidate of knownRoots().flatMap((root) => [...root.querySelectorAll<HTMLElement>("[autofocus]")])) {
    if (tried.has(candidate)) continue;
    tried.add(candidate);
    isAutofocusOver = !mayTakeFocus();
    if (isAutofocusOver) return;
    yield () => own(candidate).focus?.();
    isAutofocusOver = !mayTakeFocus();
    if (isAutofocusOver) return;
  }
}

/** Takes the focus from an element that can no longer have it. https://html.spec.whatwg.org/#focus-fixup-rule */
export function* focusFixup(): Steps {
  if (!hasFocusedElement(document)) return;
  const holders = knownRoots().filter((root) => root.activeElement);
  const hosts = holders.map((root) => (root instanceof ShadowRoot ? root.host : undefined));
  const focused = holders.map((root) => root.activeElement as HTMLElement).find((element) => !hosts.includes(element));
  if (focused && !canKeepFocus(focused)) yield () => own(focused).blur();
}

/** Chrome refuses autofocus in a frame of another origin than the page's, which has no way up to the top. */
function mayTakeFocus(): boolean {
  let page = document;
  while (page.defaultView?.frameElement) page = page.defaultView.frameElement.ownerDocument;
  return page.defaultView === top && !hasFocusedElement(page) && !document.querySelector(":target");
}

function hasFocusedElement({ activeElement, body, documentElement }: Document): boolean {
  return !!activeElement && activeElement !== body && activeElement !== documentElement;
}

function canKeepFocus(element: Element): boolean {
  const style = getComputedStyle(element);
  if (own(element).matches(":disabled") || style.getPropertyValue("interactivity") === "inert") return false;
  const needsNoBox = style.display === "contents" || own(element).matches("area, canvas *");
  return needsNoBox || own(element).checkVisibility({ visibilityProperty: true });
}
