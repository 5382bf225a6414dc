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
    /** Chrome's ids of the downloads that the agent caused. */
    downloads: [] as number[],
  };
  /** When the input of each recent action was about to arrive. */
  watches: number[] = [];
  /** By address, when the page last fetched it other than from a clock or a poll. The least recent is first. */
  readonly fetched = new Map<string, number>();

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
    const { page: left, marks } = this;
    if (marks.documentId === documentId || url === "about:blank") return;
    const page = { page: left.page + 1, url, began: Date.now() };
    const document = this.requests.findLast((request) => request.type === "main_frame" && request.began >= left.began);
    for (const request of document && withoutHash(document.url) === withoutHash(url) ? this.requests : []) {
      const isHop = request === document || (!!request.chromeId && request.chromeId === document?.chromeId);
      const isLater = request.began >= (document?.answered ?? page.began);
      if (isHop || (isLater && !(request.documentId && request.documentId === marks.documentId)))
        request.page = page.page;
    }
    marks.documentId = documentId;
    this.pages = [...this.pages, page].slice(-MAX_PAGES);
    const isKept = (entry: { page?: number }) => (entry.page ?? 0) > page.page - MAX_PAGES;
    this.lines.keep(isKept);
    this.requests = this.requests.filter(isKept);
    this.issues = this.issues.filter(isKept);
    this.changed();
  }

  addRequest(request: Omit<Entry, "id" | "page">): Entry {
    const entry = { ...request, id: ++this.marks.lastRequest, page: this.page.page };
    this.requests.push(entry);
    if (this.requests.length > MAX_REQUESTS) {
      const spare = this.requests.findIndex((other) => other.ended && !hasFailed(other) && other.type !== "main_frame");
      this.drop("droppedRequests", this.requests.splice(Math.max(0, spare), 1)[0]?.page);
    }
    this.changed();
    return entry;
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

export function withoutHash(url: string): string {
  return url.split("#", 1)[0] ?? url;
}
