// Gets our scripts into a held tab's documents before the page's own run. Chrome cannot register them by tab, so they
// also start in some of the person's, where pages.ts dismisses them at once:
//
// - in every document of an origin that a held tab has been to;
// - while an agent is at work, in every hidden document. A frame, link or redirect may lead to a new origin faster than
//   that can be registered, and the page clock must be there for the first script.

import { ignore, Queue } from "./async";
import { frameNumber } from "./frameNumbers";
import { inject, isOurBlankPage } from "./injection";
import { documentChanged, isConnected } from "./pages";
import { runtimeOf } from "./runtime";
import { type Tab, tabs, whenRestored } from "./state";
import { chromeTab, heldByChromeId, tabHeld, tabReleased, tabStateChanged, workLeftMs } from "./tabs";

/** A tab keeps the origins that it went to last. */
const ORIGINS_PER_TAB = 16;
const IF_HIDDEN = "-if-hidden";
const EVERY_SITE = ["http://*/*", "https://*/*"];

type Script = chrome.scripting.RegisteredContentScript;

const changes = new Queue();
/** What Chrome has registered. It is unknown at first, because an earlier worker's scripts may still be in force. */
let registered: Script[] | undefined;
/** Since when each origin's pattern has been in force, and under IF_HIDDEN the scripts for every hidden document. */
let inForceSince = new Map<string, number>();
let workEnds: ReturnType<typeof setTimeout> | undefined;

function patternOf(url: string): string {
  const address = URL.parse(url);
  return address?.protocol === "http:" || address?.protocol === "https:" ? `${address.origin}/*` : "";
}

export function registerScriptsFor(tab: Tab, url: string): Promise<void> {
  const pattern = patternOf(url);
  if (pattern) {
    const others = (runtimeOf(tab).scriptOrigins ?? []).filter((other) => other !== pattern);
    runtimeOf(tab).scriptOrigins = [...others, pattern].slice(-ORIGINS_PER_TAB);
  }
  return syncContentScripts();
}

/** Resolves once Chrome would start our scripts by itself if the tab went to that address. */
export async function prepareScriptsFor(tab: Tab, url: string): Promise<void> {
  await syncContentScripts();
  const registering = registerScriptsFor(tab, url);
  if (!isCovered(tab, url, Date.now())) await registering;
}

/** Whether scripts that reach that address in the tab have been in force since the time. A woken tab is not hidden. */
function isCovered(tab: Tab, url: string, time: number): boolean {
  const pattern = patternOf(url);
  const patterns = pattern && !tab.inFront && !tab.lease ? [pattern, IF_HIDDEN] : [pattern];
  return patterns.some((one) => (inForceSince.get(one) ?? Number.POSITIVE_INFINITY) <= time);
}

/** If registering fails, the scripts still arrive when the document commits, only later. */
export function syncContentScripts(): Promise<void> {
  return changes
    .run(async () => {
      const wanted = tabs.values().flatMap((tab) => runtimeOf(tab).scriptOrigins ?? []);
      const origins = [...new Set(wanted)].sort();
      const scripts = origins.length ? scriptsOf("", { matches: origins }) : [];
      const patterns = workEnds ? [...origins, IF_HIDDEN] : origins;
      if (workEnds) scripts.push(...scriptsOf(IF_HIDDEN, { matches: EVERY_SITE, excludeMatches: origins }));
      await register(scripts);
      inForceSince = new Map(patterns.map((pattern) => [pattern, inForceSince.get(pattern) ?? Date.now()]));
    })
    .catch(ignore);
}

function scriptsOf(suffix: string, where: Pick<Script, "matches" | "excludeMatches">): Script[] {
  return (["hook", "page"] as const).map((name) => ({
    ...where,
    id: name + suffix,
    js: [`extension/dist/${name}${suffix}.js`],
    world: name === "hook" ? "MAIN" : "ISOLATED",
    runAt: "document_start",
    allFrames: true,
    matchOriginAsFallback: true,
    persistAcrossSessions: false,
  }));
}

async function register(scripts: Script[]): Promise<void> {
  const before = registered;
  registered = undefined;
  if (!before) await chrome.scripting.unregisterContentScripts();
  const earlier = new Map(before?.map((script) => [script.id, JSON.stringify(script)]));
  const added = scripts.filter(({ id }) => !earlier.has(id));
  const changed = scripts.filter(
    (script) => earlier.has(script.id) && earlier.get(script.id) !== JSON.stringify(script),
  );
  const ids = [...earlier.keys()].filter((id) => !scripts.some((script) => script.id === id));
  // In this order, no origin is without scripts in between.
  if (added.length) await chrome.scripting.registerContentScripts(added);
  if (changed.length) await chrome.scripting.updateContentScripts(changed);
  if (ids.length) await chrome.scripting.unregisterContentScripts({ ids });
  registered = scripts;
}

function followAgentWork(): void {
  const wasAtWork = !!workEnds;
  const leftMs = Math.max(0, ...tabs.values().map(workLeftMs));
  clearTimeout(workEnds);
  workEnds = leftMs ? setTimeout(followAgentWork, leftMs) : undefined;
  if (wasAtWork !== !!workEnds) syncContentScripts();
}

/** The held tab of a document that our scripts belong in. */
function tabOf({
  tabId,
  frameId,
  documentLifecycle,
  url,
}: chrome.webNavigation.WebNavigationFramedCallbackDetails): Tab | undefined {
  const tab = documentLifecycle === "active" ? heldByChromeId(tabId) : undefined;
  return tab && frameId === 0 && isOurBlankPage(tab, url) ? undefined : tab;
}

export function installContentScripts(): void {
  tabStateChanged.on(followAgentWork);

  tabHeld.on(async (tab) => {
    const now = await chromeTab(tab).catch(ignore);
    if (now?.url && tab.holder) registerScriptsFor(tab, now.url);
  });

  tabReleased.on((tab) => {
    runtimeOf(tab).scriptOrigins = undefined;
    followAgentWork();
    syncContentScripts();
  });

  chrome.webNavigation.onBeforeNavigate.addListener(
    whenRestored(({ tabId, frameId, url, timeStamp }) => {
      const tab = heldByChromeId(tabId);
      if (tab && frameId === 0) runtimeOf(tab).navigationBeganAt = timeStamp;
      if (tab) registerScriptsFor(tab, url);
    }),
  );

  chrome.webNavigation.onCommitted.addListener(
    whenRestored((details) => {
      const { frameId, documentId, url } = details;
      const tab = tabOf(details);
      if (!tab) return;
      const frame = frameNumber(tab, frameId);
      documentChanged(tab, frame, documentId);
      registerScriptsFor(tab, url);
      if (isConnected(tab, frame)) return;
      // Scripts that Chrome is starting by itself have seldom connected yet, and a second copy slows the load.
      if (isCovered(tab, url, runtimeOf(tab).navigationBeganAt ?? 0))
        runtimeOf(tab).scriptsComingSince.set(frame, Date.now());
      else inject(tab, frameId).catch(ignore);
    }),
  );

  // A page that was prerendered, or comes back from the back/forward cache, starts no script.
  chrome.webNavigation.onCompleted.addListener(
    whenRestored((details) => {
      const tab = tabOf(details);
      if (tab && !isConnected(tab, frameNumber(tab, details.frameId))) inject(tab, details.frameId).catch(ignore);
    }),
  );
}
