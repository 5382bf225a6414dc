// What the page logs and throws, what becomes of its service workers, and what set off each of its requests.

import type { Level } from "../wire.gen";
import { installBatches, joinsFlood, log, mayTakeStack, noteFetch } from "./batch";
import { listenForErrors } from "./errors";
import { installed, observe, wrap } from "./patch";
import { format, stackOf } from "./preview";

const FRAMES_WITH_OURS = 16;
const LEVELS = {
  debug: "debug",
  log: "log",
  dir: "log",
  dirxml: "log",
  table: "log",
  trace: "log",
  group: "log",
  groupCollapsed: "log",
  info: "info",
  warn: "warn",
} as const satisfies Partial<Record<keyof Console, Level>>;

// Taken now, before the page or the hook itself replaces it.
const { queueMicrotask } = window;

export function installConsole(): void {
  installBatches();
  listenToConsole();
  listenForErrors();
  listenForFetches();
  followServiceWorkers();
}

function listenToConsole(): void {
  let isLogging = false;
  const write = (level: Level, args: unknown[], isTrace?: boolean) => {
    if (isLogging) return; // A proxy of the page's may log when it is looked at.
    isLogging = true;
    try {
      const stack = mayTakeStack(level) ? stackOf(args.find((arg) => arg instanceof Error) ?? callSite()) : undefined;
      log(level, format(args), stack, isTrace);
    } catch {
      // A page that has broken the built-ins still gets its own call.
    } finally {
      isLogging = false;
    }
  };
  const record = (level: Level, args: unknown[], isTrace?: boolean) => {
    if (!isLogging && !joinsFlood(level, args)) write(level, args, isTrace);
  };
  for (const [method, level] of Object.entries(LEVELS)) {
    const isTrace = method === "trace" || undefined;
    observe(console, method as keyof Console, (args) => record(level, args, isTrace));
  }
  // Chrome takes an error that is logged from an extension's code for the extension's, and reports it at seven times
  // the cost. In a flood it is therefore passed on from a microtask, which has no code of ours on its stack.
  const { error: nativeError } = console;
  wrap(console, "error", (native, args) => {
    if (!isLogging && joinsFlood("error", args)) return queueMicrotask(nativeError.bind(console, ...args));
    write("error", args);
    return native(...args);
  });
  observe(console, "assert", (args) => args[0] || record("error", ["Assertion failed:", ...args.slice(1)]));
}

/** The hook's own frames must not use up the ten that V8 keeps. */
function callSite(): Error {
  const limits = Error as unknown as { stackTraceLimit: number };
  const { stackTraceLimit } = limits;
  limits.stackTraceLimit = FRAMES_WITH_OURS;
  const error = new Error();
  limits.stackTraceLimit = stackTraceLimit;
  return error;
}

function listenForFetches(): void {
  const note = (address: unknown, method: unknown) => {
    const text = address instanceof Request ? address.url : address instanceof URL ? address.href : address;
    const url = typeof text === "string" ? URL.parse(text, document.baseURI) : null;
    const verb = typeof method === "string" ? method : address instanceof Request ? address.method : "GET";
    if (url?.protocol.startsWith("http")) noteFetch(url.href, verb.toUpperCase());
  };
  observe(window, "fetch", ([address, options]) => note(address, options?.method));
  observe(XMLHttpRequest.prototype, "open", ([method, address]) => note(address, method));
}

function followServiceWorkers(): void {
  // Insecure pages have no container, and a sandboxed frame throws when asked for it.
  if (!isSecureContext || origin === "null") return;
  const container = navigator.serviceWorker;
  const options = { signal: installed };
  const followed = new WeakSet<object>();
  const follow = (worker: ServiceWorker | null) => {
    if (!worker || followed.has(worker)) return;
    followed.add(worker);
    const tell = () => log("info", `Service worker ${worker.scriptURL} is ${worker.state}`);
    tell();
    worker.addEventListener("statechange", tell, options);
  };
  const followUpdates = (registration: ServiceWorkerRegistration | undefined) => {
    follow(registration?.installing ?? registration?.waiting ?? null);
    registration?.addEventListener("updatefound", () => follow(registration.installing), options);
    return registration;
  };
  const tellController = () => {
    if (container.controller) log("info", `Service worker ${container.controller.scriptURL} controls the page`);
  };

  tellController();
  container.addEventListener("controllerchange", tellController, options);
  if (container.controller) container.getRegistration().then(followUpdates, () => {});
  wrap(ServiceWorkerContainer.prototype, "register", (native, args) =>
    (native(...args) as Promise<ServiceWorkerRegistration>).then(followUpdates, (error) => {
      log("warn", format(["Service worker was not registered:", error]));
      throw error;
    }),
  );
}
