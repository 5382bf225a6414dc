// Chrome opens a link's new tab in front, even for a synthetic click. When the click is the agent's, it is stopped at
// the last moment, after the page has had its say, and the tab is opened in the background.

import { own } from "../common/members";
import { type NewTab, newTabForForm, newTabForLink } from "../common/newtab";
import { accessTo } from "../common/sites";
import { belongsToAgent } from "../common/tabState";
import { report } from "./connection";
import { elementAt, lineage, shadowOf } from "./dom";
import { noteDownload } from "./downloads";
import { tabState } from "./hook";
import { standInForChrome } from "./newTabs";
import { isPersons } from "./person";

/** The addresses that the browser opens by itself. */
const OWN_SCHEMES = /^(https?|about|blob|data|file|filesystem|javascript|chrome(-[a-z]+)?):/;

export function listenForNewTabs(signal: AbortSignal): void {
  for (const type of ["click", "auxclick", "submit", "contextmenu"])
    window.addEventListener(type, intercept, { capture: true, signal });
}

export function listenForNavigations(signal: AbortSignal): void {
  navigation.addEventListener("navigate", onNavigate, { signal });
}

function onNavigate(event: NavigateEvent): void {
  const { isTrusted, cancelable, destination, downloadRequest } = event;
  if (!isTrusted || !tabState) return;
  // The request rules would stop it too, but leave an error page in this one's place.
  if (
    cancelable &&
    tabState.isAgentsTurn &&
    !destination.sameDocument &&
    accessTo(tabState.policy, destination.url) === "ask"
  ) {
    event.preventDefault();
    report({ unapproved: destination.url });
  } else if (downloadRequest !== null && belongsToAgent(tabState)) {
    noteDownload(event);
  } else if (cancelable && belongsToAgent(tabState) && !OWN_SCHEMES.test(destination.url)) {
    // Chrome would start the program, or put up a prompt that blocks the tab.
    event.preventDefault();
    report({ permission: "program" });
  }
}

function intercept(event: Event): void {
  if (!belongsToAgent(tabState) || (event instanceof MouseEvent && isPersons(event))) return;
  const done = new AbortController();
  const decide = (now: Event) => {
    if (now !== event) return done.abort();
    if (!event.cancelBubble && event.currentTarget !== window) return;
    done.abort();
    // Chrome's own menu would open over the person's page.
    if (event.type === "contextmenu") return event.preventDefault();
    const newTab = event.defaultPrevented ? undefined : newTabFor(event);
    if (newTab && standInForChrome(newTab)) event.preventDefault();
  };
  // Added now, these run after the page's own listeners, wherever it stops the event.
  for (const node of event.composedPath()) own(node).addEventListener(event.type, decide, { signal: done.signal });
}

function newTabFor(event: Event): NewTab | undefined {
  if (event instanceof SubmitEvent) return newTabForForm(event.target as HTMLFormElement, event.submitter);
  const { button, ctrlKey, metaKey, shiftKey, clientX: x, clientY: y, detail } = event as MouseEvent;
  // The event's path hides a link in a closed shadow root.
  const path = event.composedPath();
  const mayHideLink = detail && path.some((node) => node instanceof Element && shadowOf(node)?.mode === "closed");
  const inShadow = mayHideLink ? lineage(elementAt({ x, y })).filter((at) => own(at).getRootNode() !== document) : [];
  const link = [...path, ...inShadow].find(
    (node) => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement,
  );
  return link && button !== 2 ? newTabForLink(link, button === 1 || ctrlKey || metaKey || shiftKey) : undefined;
}
