// Chrome opens a link's new tab in front, even for a synthetic click. When the click is the agent's, it is stopped at
// the last moment, after the page has had its say, and the worker opens the tab in the background.

import { newTabForForm, newTabForLink } from "../common/newtab";
import type { TabState } from "../common/port";
import type { Report } from "../common/report";
import { belongsToAgent } from "../common/tabState";
import { report } from "./connection";
import { elementAt, lineage } from "./dom";
import { tabState } from "./hook";

export function listenForNewTabs(signal: AbortSignal): void {
  for (const type of ["click", "auxclick", "submit", "contextmenu"])
    window.addEventListener(type, intercept, { capture: true, signal });
}

function intercept(event: Event): void {
  const known = tabState;
  // Outside advanced mode, a trusted click can only be the person's.
  if (!belongsToAgent(known) || (event instanceof MouseEvent && event.isTrusted && !known.advanced)) return;
  const done = new AbortController();
  const decide = (now: Event) => {
    if (now !== event) return done.abort();
    if (!event.cancelBubble && event.currentTarget !== window) return;
    done.abort();
    // Chrome's own menu would open over the person's page.
    if (event.type === "contextmenu") return event.preventDefault();
    const instead = event.defaultPrevented ? undefined : newTabFor(event, known);
    if (!instead) return;
    event.preventDefault();
    report(instead);
  };
  // Added now, these run after the page's own listeners, wherever it stops the event.
  for (const node of event.composedPath()) node.addEventListener(event.type, decide, { signal: done.signal });
}

function newTabFor(event: Event, now: TabState): Report | undefined {
  if (event instanceof SubmitEvent) return newTabForForm(event.target as HTMLFormElement, event.submitter, now);
  const { button, ctrlKey, metaKey, shiftKey, clientX: x, clientY: y, detail } = event as MouseEvent;
  // The event's path hides a link in a closed shadow root.
  const inShadow = detail ? lineage(elementAt({ x, y })).filter((at) => at.getRootNode() !== document) : [];
  const link = [...event.composedPath(), ...inShadow].find(
    (node) => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement,
  );
  return link && button !== 2 ? newTabForLink(link, button === 1 || ctrlKey || metaKey || shiftKey, now) : undefined;
}
