import type { Handlers } from "../common/ops";
import type { PageOps } from "../wire.gen";
import { report } from "./connection";
import { askHook } from "./hook";
import { useStorage } from "./storage";

/** A page that breaks its policy in a loop has made its point by then. */
const MAX_REPORTS = 500;

let observer: ReportingObserver | undefined;

export const diagnosticOps = {
  "page.flushLog"() {
    askHook("flush", undefined);
    reportIssues(observer?.takeRecords() ?? []);
  },
  "page.storage": useStorage,
  "page.heap"() {
    const { memory } = performance as Performance & { memory: { usedJSHeapSize: number } };
    return {
      bytes: memory.usedJSHeapSize,
      atMs: performance.now(),
      document: performance.timeOrigin,
      hidden: document.hidden,
    };
  },
} satisfies Partial<Handlers<PageOps>>;

/** https://w3c.github.io/reporting/#observers. Buffered reports reach back to before the tab was held. */
export function listenForIssues(signal: AbortSignal): void {
  observer = new ReportingObserver(reportIssues, { buffered: true });
  observer.observe();
  signal.addEventListener("abort", () => observer?.disconnect());
}

/** A service worker's requests belong to no tab, so the worker must be told to look out for them. */
export function listenForServiceWorker(signal: AbortSignal): void {
  // Insecure pages have no container, and a sandboxed frame throws when asked for it.
  if (!isSecureContext || origin === "null") return;
  const tell = () => navigator.serviceWorker.controller && report({ serviceWorker: true });
  navigator.serviceWorker.addEventListener("controllerchange", tell, { signal });
  tell();
}

let reportCount = 0;

function reportIssues(reports: Report[]): void {
  for (const { type = "", body } of reports) {
    if (reportCount >= MAX_REPORTS) return;
    reportCount++;

    report({ issue: { code: type, details: JSON.parse(JSON.stringify(body)), at: Date.now() } });
  }
}
