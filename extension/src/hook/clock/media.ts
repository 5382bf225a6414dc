// The change events of media queries, in a frame that its parent has resized.

import { installed, wrap } from "../patch";
import { living } from "../roots";
import { dropRepeats, sendEarly } from "./early";
import type { Steps } from "./loop";

const lists = new Set<WeakRef<MediaQueryList>>();
/** Whether each matched when the page last heard. */
const matched = new WeakMap<MediaQueryList, boolean>();

export function installMediaQueries(): void {
  if (window === top) return;
  wrap(window, "matchMedia", (native, args) => {
    const list = native(...args) as MediaQueryList;
    lists.add(new WeakRef(list));
    matched.set(list, list.matches);
    dropRepeats(list, "change");
    return list;
  });
  window.addEventListener("visibilitychange", markDelivered, { capture: true, signal: installed });
}

export function hasMediaQueries(): boolean {
  return lists.size > 0;
}

export function* mediaQueryEvents(): Steps {
  for (const list of living(lists)) {
    const { matches, media } = list;
    if (matches === matched.get(list)) continue;
    matched.set(list, matches);
    yield () => sendEarly(list, new MediaQueryListEvent("change", { matches, media }));
  }
}

/** While the tab is visible, Chrome tells the page everything itself. */
function markDelivered(): void {
  if (document.hidden) for (const list of living(lists)) matched.set(list, list.matches);
}
