// Chrome's own scroll to an address's fragment. Where a style makes that smooth, it would never begin in a hidden tab.

import { isHookedLate } from "../context";
import { installed } from "../patch";
import { parentOf } from "../roots";
import { jobs, now } from "./loop";
import { PRIORITY } from "./scheduler";

/** invalidate asks for a frame. */
export function installFragments(invalidate: () => void): void {
  // A page that was hooked late may have used the name for something of its own.
  if (navigation instanceof Navigation) {
    navigation.addEventListener("navigate", onNavigate, { signal: installed });
    // Chrome may have scrolled by now, to a fragment or to where the page stood before.
    navigation.addEventListener("navigatesuccess", invalidate, { signal: installed });
  }
  if (!isHookedLate && location.hash) window.addEventListener("load", onLoad, { signal: installed });
}

function onNavigate(event: NavigateEvent): void {
  const isByLink = event.destination.sameDocument && event.sourceElement instanceof HTMLAnchorElement;
  if (!(event.hashChange || isByLink) || event.navigationType === "traverse" || !jobs.isRunning) return;
  queueMicrotask(() => event.defaultPrevented || scrollToFragment());
}

/** A small page has loaded before its clock starts. */
function onLoad(): void {
  const run = () => document.scrollingElement?.scrollTop || scrollToFragment();
  if (document.hidden) jobs.add({ due: now(), priority: PRIORITY["user-visible"], run });
}

/** While the clock runs, scrollIntoView arrives at once. */
function scrollToFragment(): void {
  const target = document.querySelector(":target");
  if (target && isSmooth(target)) target.scrollIntoView();
}

function isSmooth(element: Element | undefined): boolean {
  return !!element && (getComputedStyle(element).scrollBehavior === "smooth" || isSmooth(parentOf(element)));
}
