// Navigations of a held tab's top frame: starting one, and telling how each ended.

import { Fault } from "../common/fault";
import { allows } from "../common/sites";
import type { Arrival, Destination, Leaving, Move } from "../wire.gen";
import { ignore, Signal, sleep, until, within } from "./async";
import { siteOf } from "./consent";
import { prepareScriptsFor } from "./contentScripts";
import { mayLeave } from "./dialogs";
import { showsFormResult } from "./formResults";
import { MAIN_FRAME } from "./frameNumbers";
import { isOurBlankPage } from "./injection";
import { interruption } from "./interruptions";
import { askPage } from "./pageCalls";
import { awaitConsent, mustNotBeReadOnly, policyOf } from "./policy";
import { noteHost, requestRulesApplied } from "./requestRules";
import { documentResponse } from "./requests";
import { runtimeOf } from "./runtime";
import { agents, type Tab, whenRestored } from "./state";
import { chromeTab, heldByChromeId, isWithPerson, notify } from "./tabs";

/** A move through history that has not begun, or begun again, by then has nowhere to go. */
const HISTORY_MS = 1000;
/** A page's navigation that Chrome has not told of by then is not coming. */
const BEGINNING_MS = 1500;
/** The time that a page gives for the start of its navigation may be this much later than Chrome's. */
const CLOCK_SLACK_MS = 100;
/** Chrome's error for a navigation that was cancelled or replaced, or that turned into a download. */
const ABORTED = "net::ERR_ABORTED";

const navigationBegan = new Signal<[Tab, string]>();
export const navigationEnded = new Signal<[Tab, Arrival]>();

export function isNavigating(tab: Tab): boolean {
  return runtimeOf(tab).pendingUrl !== undefined;
}

/** Chrome tells of the navigation that a page began then only once each of its frames has agreed to be left. */
export function isYetToBegin(tab: Tab, leftAt: number): boolean {
  return Date.now() - leftAt < BEGINNING_MS && (runtimeOf(tab).navigationBeganAt ?? 0) < leftAt - CLOCK_SLACK_MS;
}

export async function navigate(destination: Destination, tab: Tab, cancel: AbortSignal): Promise<Arrival> {
  const { url, move, leaving } = destination;
  if (url && !/^https?:\/\//i.test(url))
    throw new Fault("POLICY_DENIED", "only http and https addresses can be opened.");
  const from = (await chromeTab(tab)).url ?? "";
  const holder = agents.get(tab.holder ?? "");
  const to = url ?? (move === "reload" ? from : undefined);
  await awaitConsent(holder, to, cancel);
  if (tab.mayChange) mustNotBeReadOnly(holder, to);
  const isToFragment = !!url?.includes("#") && withoutHash(url) === withoutHash(from);
  const resendsForm = move === "reload" && (await showsFormResult(tab));
  if (resendsForm && !leaving.force) throw wouldResendForm();
  const goOn = async (accepted: Leaving) => {
    const arrival = await navigate({ ...destination, leaving: accepted }, tab, cancel);
    notify(tab, { navigated: arrival });
  };
  const isNew = isOurBlankPage(tab, from);
  const canGo = isToFragment || isNew || (await mayLeave(tab, leaving, cancel, goOn));
  if (!canGo) return { url: from, stayed: true };
  noteHost(tab, url ?? from);
  await Promise.all([prepareScriptsFor(tab, url ?? from), requestRulesApplied(tab)]);
  if (isNew && !from) await firstCommit(tab, cancel);
  cancel.throwIfAborted();

  const done = new AbortController();
  const abort = AbortSignal.any([cancel, interruption(tab), done.signal]);
  try {
    const going = () => (resendsForm ? resendForm(tab, abort) : start(tab, destination, abort));
    const arrival = await (move === "back" || move === "forward"
      ? traverse(tab, move, going, abort)
      : load(tab, isToFragment, going, abort));
    tab.notices = tab.notices.filter((notice) => notice.navigated !== arrival);
    runtimeOf(tab).callUrl = arrival.url;
    if (!arrival.error || allows(policyOf(holder), arrival.url)) return arrival;

    // The tab's rules stopped a redirect. If the person allows it in time, the way there is taken again.
    await awaitConsent(holder, arrival.url, cancel).finally(() => {
      tab.notices = tab.notices.filter((notice) => notice.unapproved !== siteOf(arrival.url));
    });
    return navigate({ url: url ?? arrival.url, leaving }, tab, cancel);
  } finally {
    done.abort();
  }
}

/** Until a new tab's blank page has committed, the next would take its place in the history, and could close the tab. */
async function firstCommit(tab: Tab, abort: AbortSignal): Promise<void> {
  const committed = navigationEnded
    .first((other) => other === tab || undefined, within(BEGINNING_MS, abort))
    .catch(ignore);
  if (!(await chromeTab(tab)).url) await committed;
}

/** The page that is being left may still be ending a navigation of its own, or rewriting its address. */
async function load(tab: Tab, isToFragment: boolean, go: () => Promise<unknown>, abort: AbortSignal): Promise<Arrival> {
  const begun = countBeginnings(tab, abort);
  const isOurs = ({ url, sameDocument }: Arrival) =>
    sameDocument ? isToFragment : begun() > 0 && url !== "about:blank";
  const arrived = navigationEnded.first(
    (other, arrival) => (other === tab && isOurs(arrival) ? arrival : undefined),
    abort,
  );
  const [arrival] = await Promise.all([arrived, go()]);
  return arrival;
}

/** Chrome aborts a move to a page that drops out of its back/forward cache on the way, and begins it again. */
async function traverse(tab: Tab, move: Move, go: () => Promise<unknown>, abort: AbortSignal): Promise<Arrival> {
  const begun = countBeginnings(tab, abort);
  const aborted: Arrival[] = [];
  const arrived = navigationEnded.first((other, arrival) => {
    const isThisMove = arrival.sameDocument ? begun() === 0 : begun() > 0;
    if (other !== tab || !isThisMove) return undefined;
    if (arrival.error !== ABORTED) return arrival;
    aborted.push(arrival);
    return undefined;
  }, abort);
  const stalled = async (): Promise<Arrival> => {
    await go().catch(ignore); // Chrome refuses when there is nowhere to go.
    // The move has stalled once a whole wait has passed with no new abort and no navigation under way.
    let abortsBefore: number;
    do {
      abortsBefore = aborted.length;
      await until(sleep(HISTORY_MS), abort);
    } while (aborted.length > abortsBefore || begun() > aborted.length);
    return aborted.at(-1) ?? Promise.reject(new Fault("NAVIGATION_FAILED", `there is no page to go ${move} to.`));
  };
  return Promise.race([arrived, stalled()]);
}

function countBeginnings(tab: Tab, abort: AbortSignal): () => number {
  let count = 0;
  const off = navigationBegan.on((other) => {
    if (other === tab) count++;
  });
  abort.addEventListener("abort", off);
  return () => count;
}

async function start(tab: Tab, { url, move, ignoreCache }: Destination, abort: AbortSignal): Promise<unknown> {
  if (url) return chrome.tabs.update(tab.chromeId, { url });
  if (move === "reload") return chrome.tabs.reload(tab.chromeId, { bypassCache: ignoreCache });
  return askPage(tab, MAIN_FRAME, "page.go", move === "back" ? -1 : 1, abort).catch((error) => {
    if (!(error instanceof Fault) || error.code !== "RESTRICTED_PAGE") return ignore();
    return move === "back" ? chrome.tabs.goBack(tab.chromeId) : chrome.tabs.goForward(tab.chromeId);
  });
}

function wouldResendForm(): Fault {
  return new Fault(
    "NOT_ACTIONABLE",
    "the page is the result of a form, and a reload would send the form again, so nothing was done. " +
      "Open its address with browser_navigate instead, or pass force to send it again.",
  );
}

/** Chrome asks nothing when a page reloads itself. */
async function resendForm(tab: Tab, abort: AbortSignal): Promise<void> {
  await askPage(tab, MAIN_FRAME, "page.go", 0, abort).catch((error) => {
    if (!(error instanceof Fault) || error.code === "PAGE_CHANGED") return;
    if (error.code !== "RESTRICTED_PAGE") throw error;
    const cause = "this page could be reloaded only through Chrome's own prompt, which would raise the tab.";
    throw new Fault("RESTRICTED_PAGE", `${cause} Go back, and send the form from there.`);
  });
}

function withoutHash(url: string): string | undefined {
  return URL.parse(url)?.href.split("#")[0];
}

function endNavigation(tab: Tab, arrival: Arrival): void {
  const isAborted = arrival.error === ABORTED;
  // A router rewrites the address that its page has just loaded at.
  const isNews = !arrival.sameDocument || arrival.url !== runtimeOf(tab).lastUrl;
  runtimeOf(tab).lastUrl = arrival.url;
  if (arrival.sameDocument && isNews) tab.notices = tab.notices.filter((notice) => !notice.navigated?.sameDocument);
  if (!arrival.sameDocument) runtimeOf(tab).pendingUrl = undefined;
  const isForAgent = tab.used && !isWithPerson(tab);
  if (isNews && !isAborted && isForAgent && arrival.url !== "about:blank") notify(tab, { navigated: arrival });
  navigationEnded.emit(tab, arrival);
}

/** Listens to the top frames of held tabs. */
function onTopFrame<Details extends { tabId: number; frameId: number; url: string }>(
  event: { addListener(listener: (details: Details) => void): void },
  listener: (tab: Tab, details: Details) => void,
): void {
  event.addListener(
    whenRestored((details) => {
      const tab = details.frameId === 0 ? heldByChromeId(details.tabId) : undefined;
      if (tab) listener(tab, details);
    }),
  );
}

export function installNavigation(): void {
  const { onBeforeNavigate, onCommitted, onErrorOccurred, onHistoryStateUpdated, onReferenceFragmentUpdated } =
    chrome.webNavigation;

  onTopFrame(onBeforeNavigate, (tab, { url }) => {
    if (url === "about:blank" && !tab.nextRef[MAIN_FRAME]) return; // A new tab's first page.
    runtimeOf(tab).pendingUrl = url;
    navigationBegan.emit(tab, url);
  });

  onTopFrame(onCommitted, (tab, { url }) => endNavigation(tab, { url, status: documentResponse(tab, url)?.status }));

  onTopFrame(
    onErrorOccurred,
    (tab, { url, error, processId }: chrome.webNavigation.WebNavigationFramedErrorCallbackDetails) => {
      const response = documentResponse(tab, url);
      // Chrome also reports here a page whose loading was cut short, which alone has a process, and a navigation that a
      // newer one replaced.
      const wasReplaced = error === ABORTED && runtimeOf(tab).pendingUrl !== url && !response;
      if (processId !== -1 || !isNavigating(tab) || wasReplaced) return;
      const download = error === ABORTED && response?.status === 200;
      endNavigation(tab, { url, error, status: response?.status, download });
    },
  );

  for (const event of [onHistoryStateUpdated, onReferenceFragmentUpdated]) {
    onTopFrame(event, (tab, { url }) => endNavigation(tab, { url, sameDocument: true }));
  }
}
