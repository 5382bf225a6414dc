// A held tab's log: its last pages, with their console lines, requests and issues.

import { Lines } from "../common/lines";
import type { Issue, LogPage, Request } from "../wire.gen";

const MAX_PAGES = 3;
const MAX_REQUESTS = 1000;
const MAX_ISSUES = 200;

export interface Entry extends Request {
  /** webRequest's id, for a request that it saw. Every hop of a redirect has the same. */
  chromeId?: string;
  documentId?: string;
  /** Set once the page has timed it as one that passed through its service worker. */
  isTimed?: boolean;
}

export class Journal {
  pages: LogPage[] = [];
  lines = this.newLines(0);
  requests: Entry[] = [];
  issues: Issue[] = [];
  /** What must outlive the worker besides the lists. */
  marks = {
    documentId: undefined as string | undefined,
    lastRequest: 0,
    /** The newest line at the agent's last two looks, the earlier first. */
    looks: [0, 0] as [number, number],
    /** When Chrome wrote the newest of its own lines, all of which it sends again to each new debugger. */
    lastBrowserLine: 0,
    /** When the newest exception was thrown of those that Chrome has replayed. */
    lastException: 0,
    /** Chrome's ids of the downloads that the agent caused. */
    downloads: [] as number[],
  };
  /** When the input of each recent action was about to arrive. */
  watches: number[] = [];
  /** By address, when the page last fetched it other than from a clock or a poll. The least recent is first. */
  readonly fetched = new Map<string, number>();
  /** What fetch and XMLHttpRequest have asked for under a service worker, until the page has timed it. */
  untimed: { url: string; method: string }[] = [];

  constructor(readonly changed: () => void) {}

  get page(): LogPage {
    if (!this.pages.length) this.pages.push({ page: 1, url: "", began: Date.now(), taken: true });
    return this.pages.at(-1) as LogPage;
  }

  newLines(lastOrder: number): Lines {
    return new Lines(lastOrder, ({ page, count }) => this.drop("droppedLines", page, count));
  }

  drop(what: "droppedLines" | "droppedRequests" | "droppedIssues", number: number | undefined, count = 1): void {
    const page = this.pages.find((other) => other.page === number);
    if (page && count) page[what] = (page[what] ?? 0) + count;
  }

  /** Begins the page of a new document, and gives it the requests that were its own before it was known. */
  beginPage(documentId: string | undefined, url: string): void {
    const { page: previous, marks } = this;
    if (marks.documentId === documentId || url === "about:blank") return;
    const page = { page: previous.page + 1, url, began: Date.now() };
    for (const request of this.requestsOfNewPage(page)) request.page = page.page;
    marks.documentId = documentId;
    this.pages = [...this.pages, page].slice(-MAX_PAGES);
    const isKept = (entry: { page?: number }) => (entry.page ?? 0) > page.page - MAX_PAGES;
    this.lines.keep(isKept);
    this.requests = this.requests.filter(isKept);
    this.issues = this.issues.filter(isKept);
    this.changed();
  }

  /** The request for the page's document, the redirects that led to it, and what the page has asked for since. */
  private requestsOfNewPage({ url, began }: LogPage): Entry[] {
    const document = this.requests.findLast((entry) => entry.type === "main_frame" && entry.began >= this.page.began);
    if (!document || withoutHash(document.url) !== withoutHash(url)) return [];
    return this.requests.filter((entry) => {
      const isHop = entry === document || (!!entry.chromeId && entry.chromeId === document.chromeId);
      const isLater = entry.began >= (document.answered ?? began);
      const isFromOldDocument = !!entry.documentId && entry.documentId === this.marks.documentId;
      return isHop || (isLater && !isFromOldDocument);
    });
  }

  addRequest(request: Omit<Entry, "id" | "page">): Entry {
    const entry = { ...request, id: ++this.marks.lastRequest, page: this.page.page };
    this.requests.push(entry);
    if (this.requests.length > MAX_REQUESTS) this.evictRequest();
    this.changed();
    return entry;
  }

  /** Drops the oldest request that went well and is not a document's, or else the oldest of all. */
  private evictRequest(): void {
    const spare = this.requests.findIndex((entry) => entry.ended && !hasFailed(entry) && entry.type !== "main_frame");
    const [evicted] = this.requests.splice(Math.max(0, spare), 1);
    this.drop("droppedRequests", evicted?.page);
  }

  addIssue(issue: Issue): void {
    this.issues.push({ ...issue, page: this.page.page });
    if (this.issues.length > MAX_ISSUES) this.drop("droppedIssues", this.issues.shift()?.page);
    this.changed();
  }
}

export function hasFailed({ error, status = 0 }: Request): boolean {
  return !!error || status >= 400;
}

export function isWrite({ method }: Pick<Request, "method">): boolean {
  return method !== "GET" && method !== "HEAD" && method !== "OPTIONS";
}

export function isBeacon({ type }: Request): boolean {
  return type === "ping" || type === "csp_report";
}

export function withoutHash(url: string): string {
  return url.split("#", 1)[0] ?? url;
}
