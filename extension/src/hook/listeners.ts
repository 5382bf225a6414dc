// Tells the parts of the hook that need it which events the page listens to.

import { notePressListener } from "./clickables";
import { hasTransitionListener, noteTransitionListener } from "./clock/early";
import { noteScrollListener } from "./clock/view";
import { wrap } from "./patch";

const PRESSES = new Set(["click", "dblclick", "mousedown", "pointerdown"]);
let hasFragmentListener = false;

export function installListeners(): void {
  wrap(EventTarget.prototype, "addEventListener", (native, args, target) => {
    native(...args);
    const [type] = args;
    if (PRESSES.has(type)) notePressListener(target);
    else if (type === "scroll" || type === "scrollend") noteScrollListener(target);
    else if (type === "transitionend" && target) noteTransitionListener(target);
    else if (type === "hashchange" || type === "popstate") hasFragmentListener = true;
  });
}

export function listensToFragment(): boolean {
  return hasFragmentListener || !!window.onhashchange || !!window.onpopstate;
}

export function listensToTransitions(element: Element | undefined): boolean {
  const html = element as HTMLElement | undefined;
  return !!html && (hasTransitionListener(html) || !!html.onwebkittransitionend);
}
