// The requests that a service worker takes. webRequest never sees them, but the page times them.

import { report } from "./connection";

/** The timing's names for who asked, where webRequest's resource type is not "other". */
const TYPES: Record<string, string> = {
  navigation: "main_frame",
  fetch: "xmlhttprequest",
  xmlhttprequest: "xmlhttprequest",
  script: "script",
  link: "stylesheet",
  img: "image",
  beacon: "ping",
};

let observer: PerformanceObserver | undefined;

/** A service worker's own requests belong to no tab, so the worker must also be told to look out for them. */
export function listenForServiceWorker(signal: AbortSignal): void {
  // Insecure pages have no container, and a sandboxed frame throws when asked for it.
  if (!isSecureContext || origin === "null") return;
  const tell = () => {
    if (!navigator.serviceWorker.controller || observer) return;
    report({ serviceWorker: true });
    observer = new PerformanceObserver((list) => reportTimings(list.getEntries()));
    observer.observe({ type: "resource", buffered: true });
    if (window === top) observer.observe({ type: "navigation", buffered: true });
  };
  navigator.serviceWorker.addEventListener("controllerchange", tell, { signal });
  signal.addEventListener("abort", () => {
    observer?.disconnect();
    observer = undefined;
  });
  tell();
}

export function flushWorkerRequests(): void {
  reportTimings(observer?.takeRecords() ?? []);
}

function reportTimings(entries: PerformanceEntry[]): void {
  for (const entry of entries as PerformanceResourceTiming[]) {
    if (!entry.workerStart) continue;
    const [began, ended] = [entry.startTime, entry.responseEnd].map((ms) => performance.timeOrigin + ms);
    const type = TYPES[entry.initiatorType] ?? "other";
    report({ throughWorker: { url: entry.name, type, status: entry.responseStatus, began: began ?? 0, ended } });
  }
}
