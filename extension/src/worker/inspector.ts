// What the debugger adds to a journal in advanced mode: the ids by which bodies are read, requests that never reach
// the network, Chrome's own lines and issues, and the lines of a page from before it was hooked.

import { clip } from "../common/lines";
import type { Header, Level, Line } from "../wire.gen";
import { debuggerDetaching, protocolEvent, sendCommand } from "./debugger";
import { isServerFetch } from "./fetch";
import type { Entry, Journal } from "./journal";
import { withJournal } from "./journals";
import { addressOf, MAX_BODY } from "./requests";
import type { Tab } from "./state";

/** The protocol and webRequest stamp a request in different processes. */
const SKEW_MS = 20;
/** The page's own reports tell these, with or without the debugger. */
const REPORTED = new Set(["ContentSecurityPolicyIssue", "DeprecationIssue"]);
/** Chrome raises this issue for every page that was left without a gesture, as all of an agent's are. */
const LEFT_WITHOUT_GESTURE = "NavigationEntryMarkedSkippable";
/** All that a page is told of an error in such a script. */
const MUTED_ERROR = "Script error.";
const LEVELS: Record<string, Level> = {
  verbose: "debug",
  debug: "debug",
  info: "info",
  warning: "warn",
  error: "error",
  assert: "error",
};
/** The protocol's resource types, where webRequest's are not the same in lower case. */
const TYPES: Record<string, string> = { Document: "sub_frame", XHR: "xmlhttprequest", Fetch: "xmlhttprequest" };

interface Response {
  status: number;
  headers: Record<string, string>;
  fromServiceWorker?: boolean;
}

interface RemoteObject {
  value?: unknown;
  description?: string;
  type: string;
}

interface StackTrace {
  callFrames: { functionName: string; url: string; lineNumber: number; columnNumber: number }[];
}

interface Events {
  "Network.requestWillBeSent": {
    requestId: string;
    wallTime: number;
    type?: string;
    redirectResponse?: Response;
    request: { url: string; urlFragment?: string; method: string; headers: Record<string, string>; postData?: string };
  };
  "Network.requestServedFromCache": { requestId: string };
  "Network.responseReceived": { requestId: string; response: Response };
  "Network.loadingFinished": { requestId: string; encodedDataLength: number };
  "Network.loadingFailed": { requestId: string; errorText: string; blockedReason?: string };
  "Audits.issueAdded": { issue: { code: string; details: object } };
  "Log.entryAdded": { entry: { source: string; level: string; text: string; timestamp: number } };
  "Runtime.consoleAPICalled": { type: string; args: RemoteObject[]; timestamp: number; stackTrace?: StackTrace };
  "Runtime.exceptionThrown": {
    timestamp: number;
    exceptionDetails: { text: string; url?: string; exception?: RemoteObject; stackTrace?: StackTrace };
  };
}

const handlers: { [Method in keyof Events]: (event: Events[Method], journal: Journal) => void } = {
  "Network.requestWillBeSent"({ requestId, wallTime, type = "Other", redirectResponse, request }, journal) {
    const { method, headers, postData } = request;
    const url = addressOf(request.url);
    const began = wallTime * 1000;
    const hop = entryFor(journal, requestId);
    if (hop && isMocked(redirectResponse)) hop.from = "a mock";
    if (hop && !hop.chromeId)
      Object.assign(hop, { status: redirectResponse?.status, ended: Date.now(), redirect: url });
    if (!/^https?:/.test(url) || type === "Preflight" || isServerFetch(url + (request.urlFragment ?? ""))) return;
    const isTwin = (other: Entry) =>
      !other.protocolId && other.url === url && other.method === method && other.began >= began - SKEW_MS;
    const bodyCut = (postData?.length ?? 0) > MAX_BODY;
    const exchange = { requestHeaders: headersOf(headers), body: postData?.slice(0, MAX_BODY), bodyCut };
    const entry =
      journal.requests.find(isTwin) ??
      journal.addRequest({ method, url, began, type: TYPES[type] ?? type.toLowerCase(), exchange });
    entry.protocolId = requestId;
  },

  "Network.requestServedFromCache"({ requestId }, journal) {
    const entry = entryFor(journal, requestId);
    if (entry) entry.from = "cache";
  },

  "Network.responseReceived"({ requestId, response }, journal) {
    const entry = entryFor(journal, requestId);
    if (entry && isMocked(response)) entry.from = "a mock";
    if (!entry || entry.status) return;
    if (response.fromServiceWorker) entry.from = "service worker";
    entry.status = response.status;
    entry.answered = Date.now();
    entry.exchange = { ...entry.exchange, responseHeaders: headersOf(response.headers) };
  },

  "Network.loadingFinished"({ requestId, encodedDataLength }, journal) {
    const entry = entryFor(journal, requestId);
    if (entry && encodedDataLength > 0) entry.bytes ??= encodedDataLength;
    if (entry) entry.ended ??= Date.now();
  },

  "Network.loadingFailed"({ requestId, errorText, blockedReason }, journal) {
    const entry = entryFor(journal, requestId);
    if (!entry) return;
    entry.ended ??= Date.now();
    entry.error ??= errorText || `net::ERR_BLOCKED_BY_${blockedReason?.toUpperCase().replaceAll("-", "_")}`;
  },

  // Each new debugger is told every issue of the page again.
  "Audits.issueAdded"({ issue: { code, details } }, journal) {
    const text = JSON.stringify(details);
    if (REPORTED.has(code) || text.includes(LEFT_WITHOUT_GESTURE) || text.length > MAX_BODY) return;
    const isKnown = journal.issues.some(
      (other) => other.page === journal.page.page && other.code === code && JSON.stringify(other.details) === text,
    );
    if (!isKnown) journal.addIssue({ code, details, at: Date.now() });
  },

  "Log.entryAdded"({ entry: { source, level, text, timestamp: at } }, journal) {
    if (source === "network" || at <= journal.marks.lastBrowserLine) return;
    journal.marks.lastBrowserLine = at;
    addLine(journal, { level: LEVELS[level] ?? "log", text: `(${source}) ${text}`, at, causedAt: at });
  },

  "Runtime.consoleAPICalled"({ type, args, timestamp: at, stackTrace }, journal) {
    const level = LEVELS[type] ?? "log";
    const stack = level === "error" ? stackOf(stackTrace) : undefined;
    if (isFromBeforeHook(journal, at)) addLine(journal, { level, text: args.map(show).join(" "), stack, at });
  },

  "Runtime.exceptionThrown"({ timestamp: at, exceptionDetails: { text, url, exception, stackTrace } }, journal) {
    const line = { text: exception ? `${text} ${show(exception)}` : text, stack: stackOf(stackTrace), at };
    const isHidden = at > journal.marks.lastException && isHiddenFromPage(journal, line.text, url);
    journal.marks.lastException = Math.max(at, journal.marks.lastException ?? 0);
    if (isHidden && !text.includes("(in promise)")) journal.lines.retract(MUTED_ERROR);
    if (isHidden || isFromBeforeHook(journal, at))
      addLine(journal, { ...line, level: "error", isUncaught: true, isReplayed: true });
  },
};

/** Enabling Runtime replays what Chrome kept. It goes off again at once, because a page can tell that it is on. */
export async function replayConsole(tab: Tab, journal: Journal): Promise<void> {
  const { page } = journal;
  const lacksLines = page.foreignScripts || (page.hookedAt && !page.recovered);
  if (!tab.advanced || !tab.lease || !lacksLines) return;
  await sendCommand(tab, "Runtime.enable");
  page.recovered = true;
  await sendCommand(tab, "Runtime.disable");
}

function isMocked(response: Response | undefined): boolean {
  return !!response && "X-Offstage-Mock" in response.headers;
}

/** Whether an exception came from another origin's script, and the hook has not heard it for itself. */
function isHiddenFromPage({ page, lines }: Journal, text: string, script = ""): boolean {
  if (!script.startsWith("http") || new URL(script).origin === URL.parse(page.url)?.origin) return false;
  return !lines.all().some((line) => line.page === page.page && line.text === clip(text) && !line.isReplayed);
}

function isFromBeforeHook({ page }: Journal, at: number): boolean {
  return !page.recovered && at < (page.hookedAt ?? 0);
}

function addLine(journal: Journal, line: Omit<Line, "count">): void {
  journal.lines.add({ ...line, text: clip(line.text), count: 1, page: journal.page.page });
}

function entryFor(journal: Journal, id: string): Entry | undefined {
  return journal.requests.findLast(({ protocolId }) => protocolId === id);
}

function headersOf(headers: Record<string, string>): Header[] {
  return Object.entries(headers).flatMap(([name, values]) => values.split("\n").map((value) => ({ name, value })));
}

/** Chrome replays an object as the name of its class, and an error with its stack. */
function show({ value, description, type }: RemoteObject): string {
  return value === undefined ? (description?.split("\n    at ")[0] ?? type) : String(value);
}

function stackOf(trace: StackTrace | undefined): string | undefined {
  const frames = trace?.callFrames.slice(0, 10).map(({ functionName, url, lineNumber, columnNumber }) => {
    const place = `${clip(url, 300)}:${lineNumber + 1}:${columnNumber + 1}`;
    return functionName ? `at ${functionName} (${place})` : `at ${place}`;
  });
  return frames?.join("\n");
}

export function installInspector(): void {
  protocolEvent.on((tab, method, event) => {
    if (!Object.hasOwn(handlers, method)) return;
    withJournal(tab, (journal) => {
      handlers[method as keyof Events](event as never, journal);
      journal.changed();
    });
  });

  debuggerDetaching.on((tab) =>
    withJournal(tab, ({ requests }) => {
      for (const entry of requests) {
        if (!entry.chromeId && !entry.ended) Object.assign(entry, { ended: Date.now(), lost: true });
      }
    }),
  );
}
