// Tells the parts of the hook that need it which events the page listens to.

import { notePressListener } from "./clickables";
import { dropRepeats } from "./clock/early";
import { isAnimationEvent, listensTo, noteAnimationListener } from "./clock/legacy";
import { noteResizeListener, noteScrollListener } from "./clock/view";
import { wrap } from "./patch";

const PRESSES = new Set(["click", "dblclick", "mousedown", "pointerdown"]);
let hasFragmentListener = false;

export function installListeners(): void {
  wrap(EventTarget.prototype, "addEventListener", (native, args, target) => {
    const [type, listener] = args;
    if ((type === "finish" || type === "cancel") && target instanceof Animation) dropRepeats(target, type);
    native(...args);
    if (PRESSES.has(type)) notePressListener(target, listener);
    else if (type === "scroll" || type === "scrollend") noteScrollListener(target);
    else if (type === "resize") noteResizeListener();
    else if (isAnimationEvent(type) && target) noteAnimationListener(target, type);
    else if (type === "hashchange" || type === "popstate") hasFragmentListener = true;
  });
}

export function listensToFragment(): boolean {
  return hasFragmentListener || !!window.onhashchange || !!window.onpopstate;
}

export function listensToTransitions(element: Element | undefined): boolean {
  return !!element && (listensTo(element, "transitionend") || listensTo(element, "webkitTransitionEnd"));
}
