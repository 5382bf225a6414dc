// The events that Chrome holds for the next frame: resize, scroll, and the closing of a dialog.
//
// Nothing tells of a scroll in a hidden tab. So each frame looks at the elements that have a scroll listener, and at
// those that a script has scrolled.

import { installed, wrap, wrapSetter } from "../patch";
import { living, parentOf } from "../roots";
import { scrollPositionOf, sendEarly } from "./early";
import { jobs, type Steps } from "./loop";

const UNSCROLLED = "0,0";

type Scroller = Element | Document;

const tracked = new Set<WeakRef<Scroller>>();
/** Where each was when the page last heard. */
const positions = new WeakMap<Scroller, string>();
const closedDialogs = new Set<HTMLDialogElement>();
let size: string | undefined;
let hasResizeListener = false;

/** invalidate asks for a frame. */
export function installView(invalidate: () => void): void {
  const beforeScrolling = (element: unknown) => {
    if (!document.hidden) return;
    for (let at = element instanceof Element ? element : undefined; at; at = parentOf(at)) trackScrolling(at);
    track(document);
    invalidate();
  };
  for (const owner of [window, Element.prototype] as Pick<Element, "scroll" | "scrollTo" | "scrollBy">[]) {
    for (const name of ["scroll", "scrollTo", "scrollBy"] as const) {
      wrap(owner, name, (native, args, self) => {
        beforeScrolling(self);
        const options = args.length > 1 ? { left: args[0], top: args[1] } : args[0];
        return jobs.isRunning ? native(instant(options)) : native(...args);
      });
    }
  }
  wrap(Element.prototype, "scrollIntoView", (native, args, element) => {
    beforeScrolling(element);
    const options = typeof args[0] === "object" ? args[0] : { block: (args[0] ?? true) ? "start" : "end" };
    return jobs.isRunning ? native(instant(options)) : native(...args);
  });
  wrap(HTMLElement.prototype, "focus", (native, args, element) => {
    if (!args[0]?.preventScroll) beforeScrolling(element);
    return native(...args);
  });
  const { scrollTo } = Element.prototype;
  for (const [name, side] of [
    ["scrollTop", "top"],
    ["scrollLeft", "left"],
  ] as const) {
    wrapSetter(Element.prototype, name, (native, [value], element) => {
      if (jobs.isRunning) return Reflect.apply(scrollTo, element, [{ [side]: Number(value) }]);
      beforeScrolling(element);
      return native(value);
    });
  }
  for (const owner of [window, Document.prototype, HTMLElement.prototype] as GlobalEventHandlers[]) {
    wrapSetter(owner, "onscroll", (native, args, target) => {
      native(...args);
      if (args[0]) noteScrollListener(target);
    });
  }

  const options = { capture: true, signal: installed };
  const noteClosing = ({ target, newState }: ToggleEvent) => {
    if (document.hidden && target instanceof HTMLDialogElement && newState === "closed") closedDialogs.add(target);
  };
  window.addEventListener("beforetoggle", noteClosing, options);
  // The event does not leave a shadow root.
  for (const name of ["show", "showModal"] as const) {
    wrap(HTMLDialogElement.prototype, name, (native, args, dialog) => {
      native(...args);
      dialog.addEventListener("beforetoggle", noteClosing, options);
    });
  }
  window.addEventListener("visibilitychange", markDelivered, options);
}

/** Notes that the page listens to the scrolling of an element, or of the page for any other target. */
export function noteScrollListener(target: unknown): void {
  // A scroll from before the listener is no news, and would close a menu that has just opened. Only a loading page
  // still has to hear of its first scroll, and a visible one is measured when it is hidden.
  const isPositionOld = document.hidden && document.readyState === "complete";
  track(target instanceof Element ? target : document, isPositionOld ? undefined : UNSCROLLED);
}

export function noteResizeListener(): void {
  hasResizeListener = true;
}

/** Nothing tells a frame that its parent has resized it. */
export function awaitsResize(): boolean {
  return window !== top && (hasResizeListener || !!window.onresize);
}

/** Notes where an element stands, before something scrolls it. */
export function trackScrolling(element: Element): void {
  if (element === document.scrollingElement) track(document);
  else if (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth) track(element);
}

export function* viewEvents(): Steps {
  const sizeBefore = size;
  size = `${innerWidth},${innerHeight}`;
  if (sizeBefore && sizeBefore !== size) yield () => sendEarly(window, new Event("resize"));

  for (const scroller of living(tracked)) {
    const position = scrollPositionOf(scroller);
    if (position === positions.get(scroller)) continue;
    positions.set(scroller, position);
    // An element that is not laid out reads as unscrolled, and Chrome sends it nothing.
    if (scroller instanceof Element && !scroller.checkVisibility()) continue;
    for (const type of ["scroll", "scrollend"]) {
      yield () => sendEarly(scroller, new Event(type, { bubbles: scroller === document }));
    }
  }

  for (const dialog of closedDialogs) {
    closedDialogs.delete(dialog);
    yield () => sendEarly(dialog, new Event("close"));
  }
}

function track(scroller: Scroller, position?: string): void {
  if (positions.has(scroller)) return;
  positions.set(scroller, position ?? scrollPositionOf(scroller));
  tracked.add(new WeakRef(scroller));
}

/** While the tab is visible, Chrome tells the page everything itself. */
function markDelivered(): void {
  size = undefined;
  closedDialogs.clear();
  if (document.hidden) for (const scroller of living(tracked)) positions.set(scroller, scrollPositionOf(scroller));
}

/** A smooth scroll moves only as frames are drawn, so in a hidden tab it would never arrive. */
function instant(options: ScrollToOptions & ScrollIntoViewOptions = {}): object {
  const { left, top, block, inline } = options ?? {};
  return { ...options, left, top, block, inline, behavior: "instant" };
}
