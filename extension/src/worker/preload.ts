// What a tab's pages are given before their own scripts run. The functions that run there are sent as source text, so
// each must stand alone.

import { setDirection } from "../common/direction";
import type { Place, Root } from "../wire.gen";
import { ignore } from "./async";
import { debuggerDetaching, sendCommand } from "./debugger";
import { runtimeOf } from "./runtime";
import type { Agent, Tab } from "./state";
import { mustHold } from "./tabs";

/**
 * Chrome's own override answers only a site that the person has let see their location, and asks them otherwise. An
 * extension cannot grant that for one tab, so the page's API is answered in its place.
 */
export async function overrideGeolocation(place: Place | undefined, tab: Tab): Promise<undefined> {
  const identifier = runtimeOf(tab).geolocationScript;
  runtimeOf(tab).geolocationScript = undefined;
  if (identifier) await sendCommand(tab, "Page.removeScriptToEvaluateOnNewDocument", { identifier });
  if (place) runtimeOf(tab).geolocationScript = await preload(tab, fakeGeolocation, place);
  await updateOpenPages(tab, place ?? null);
}

export async function inheritSession(source: number, tab: Tab, _: AbortSignal, agent: Agent): Promise<undefined> {
  const target = { tabId: mustHold(agent, source).chromeId };
  // A blank tab or an error page has no storage to hand on.
  const read = await chrome.scripting
    .executeScript({ target, func: readSession, injectImmediately: true })
    .catch(ignore);
  const session = read?.[0]?.result;
  if (session?.items.length) await preload(tab, writeSession, session);
}

export async function presetRoot(root: Root, tab: Tab): Promise<undefined> {
  await preload(tab, setDirection, root);
}

async function preload<T>(tab: Tab, run: (argument: T) => void, argument: T): Promise<string> {
  const source = `(${run})(${JSON.stringify(argument)})`;
  const added = await sendCommand(tab, "Page.addScriptToEvaluateOnNewDocument", { source });
  return (added as { identifier: string }).identifier;
}

function updateOpenPages(tab: Tab, place: Place | null): Promise<unknown> {
  const target = { tabId: tab.chromeId, allFrames: true };
  return chrome.scripting
    .executeScript({ target, world: "MAIN", injectImmediately: true, func: fakeGeolocation, args: [place] })
    .catch(ignore);
}

interface Session {
  origin: string;
  items: [string, string][];
}

function readSession(): Session {
  return { origin: location.origin, items: Object.entries(sessionStorage) };
}

function writeSession({ origin, items }: Session): void {
  if (window !== top || location.origin !== origin || sessionStorage.length) return;
  for (const [key, value] of items) sessionStorage.setItem(key, value);
}

/** Shadows the methods on the page's own objects, so that deleting them is all it takes to undo. */
function fakeGeolocation(place: Place | null): void {
  const { geolocation, permissions } = navigator;
  const kept = Symbol.for("offstage.watchers");
  const watchers: Map<number, PositionCallback> = Reflect.get(geolocation, kept) ?? new Map();
  if (!place) {
    for (const key of ["getCurrentPosition", "watchPosition", "clearWatch", kept])
      Reflect.deleteProperty(geolocation, key);
    if (permissions) Reflect.deleteProperty(permissions, "query");
    return;
  }
  const coords = { ...place, altitude: null, altitudeAccuracy: null, heading: null, speed: null };
  const tell = (listener: PositionCallback) =>
    queueMicrotask(() => listener({ coords, timestamp: Date.now() } as GeolocationPosition));
  Object.assign(geolocation, {
    [kept]: watchers,
    getCurrentPosition: tell,
    watchPosition(listener: PositionCallback) {
      const id = Math.max(0, ...watchers.keys()) + 1;
      watchers.set(id, listener);
      tell(listener);
      return id;
    },
    clearWatch: (id: number) => void watchers.delete(id),
  });
  watchers.forEach(tell);
  if (!permissions) return;
  permissions.query = async (asked) => {
    const status = await Permissions.prototype.query.call(permissions, asked);
    return asked.name === "geolocation" ? Object.defineProperty(status, "state", { value: "granted" }) : status;
  };
}

export function installPreload(): void {
  debuggerDetaching.on((tab) => {
    if (!runtimeOf(tab).geolocationScript) return;
    runtimeOf(tab).geolocationScript = undefined;
    updateOpenPages(tab, null);
  });
}
