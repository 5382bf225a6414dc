import type { Handlers } from "../common/ops";
import type { PageOps } from "../wire.gen";
import { report } from "./connection";
import { askHook } from "./hook";
import { useStorage } from "./storage";
import { flushWorkerRequests } from "./workerRequests";

/** A page that breaks its policy in a loop has made its point by then. */
const MAX_REPORTS = 500;

let observer: ReportingObserver | undefined;

export const diagnosticOps = {
  "page.flushLog"() {
    askHook("flush", undefined);
    reportIssues(observer?.takeRecords() ?? []);
    flushWorkerRequests();
    if (hasForeignScripts()) report({ foreignScripts: true });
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

/** Chrome hides from a page the errors of a script that came from another origin without CORS. */
function hasForeignScripts(): boolean {
  return [...document.scripts].some(
    ({ src, type, crossOrigin }) =>
      src.startsWith("http") && new URL(src).origin !== origin && type !== "module" && crossOrigin === null,
  );
}

let reportCount = 0;

function reportIssues(reports: Report[]): void {
  for (const { type = "", body } of reports) {
    if (reportCount >= MAX_REPORTS) return;
    reportCount++;

    report({ issue: { code: type, details: JSON.parse(JSON.stringify(body)), at: Date.now() } });
  }
}
