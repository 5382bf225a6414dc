// What the page logs and throws, what becomes of its service workers, and what set off each of its requests.

import { clip } from "../common/lines";
import type { Level } from "../wire.gen";
import { installBatches, log, noteFetch } from "./batch";
import { installed, wrap } from "./patch";
import { format, framesOf } from "./preview";

const MAX_FRAMES = 10;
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
  error: "error",
} as const satisfies Partial<Record<keyof Console, Level>>;

export function installConsole(): void {
  installBatches();
  listenToConsole();
  listenForErrors();
  listenForFetches();
  followServiceWorkers();
}

function listenToConsole(): void {
  let isLogging = false;
  const record = (level: Level, args: unknown[], hasStack: boolean) => {
    if (isLogging) return; // A proxy of the page's may log when it is looked at.
    isLogging = true;
    try {
      log(level, format(args), hasStack ? stackOf(args.find((arg) => arg instanceof Error) ?? new Error()) : undefined);
    } catch {
      // A page that has broken the built-ins still gets its own call.
    } finally {
      isLogging = false;
    }
  };
  for (const [method, level] of Object.entries(LEVELS)) {
    wrap(console, method as keyof Console, (native, args) => {
      record(level, args, level === "error" || level === "warn" || method === "trace");
      return native(...args);
    });
  }
  wrap(console, "assert", (native, args) => {
    if (!args[0]) record("error", ["Assertion failed:", ...args.slice(1)], true);
    return native(...args);
  });
}

function listenForErrors(): void {
  const options = { capture: true, signal: installed };
  window.addEventListener(
    "error",
    (event) => {
      if (!(event instanceof ErrorEvent)) return; // An element that failed to load is among the requests.
      const { error, message, filename, lineno, colno } = event;
      const place = filename ? `at ${filename}:${lineno}:${colno}` : undefined;
      const text = error == null ? clip(message) : format(["Uncaught", error]);
      // Chrome also reports things here that nobody threw, such as a loop of resize observers. They have no line.
      log("error", text, stackOf(error) ?? place, error != null || lineno > 0);
    },
    options,
  );
  window.addEventListener(
    "unhandledrejection",
    ({ reason }) => log("error", format(["Uncaught (in promise)", reason]), stackOf(reason), true),
    options,
  );
}

function stackOf(error: unknown): string | undefined {
  return framesOf(error, MAX_FRAMES).join("\n") || undefined;
}

function listenForFetches(): void {
  const note = (address: unknown) => {
    const text = address instanceof Request ? address.url : address instanceof URL ? address.href : address;
    const url = typeof text === "string" ? URL.parse(text, document.baseURI) : null;
    if (url?.protocol.startsWith("http")) noteFetch(url.href);
  };
  wrap(window, "fetch", (native, args) => {
    note(args[0]);
    return native(...args);
  });
  wrap(XMLHttpRequest.prototype, "open", (native, args) => {
    note(args[1]);
    return native(...args);
  });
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
