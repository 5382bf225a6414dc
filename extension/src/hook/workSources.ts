import { followBodies } from "./bodies";
import {
  attributeEvents,
  currentChain,
  enterChain,
  isAfterInput,
  isWatched,
  keepCurrentEvent,
  noteSending,
  stopAttributing,
} from "./cause";
import { FRAME_MS, REQUEST_MS } from "./chain";
import { delayOf } from "./clock/timers";
import { channel } from "./context";
import { followMessages } from "./messages";
import { once, wrap, wrapGetter, wrapSetter } from "./patch";
import {
  beginWork,
  completeWork,
  endWork,
  expectAnswer,
  listenForPointer,
  noteReaction,
  takeClockTimeout,
  type WorkItem,
} from "./work";

/** This much of a request's body tells it from another. */
const BODY_CHARS = 200;
const FILE_SYSTEM_METHODS = [
  "getDirectory",
  "getDirectoryHandle",
  "getFileHandle",
  "removeEntry",
  "getFile",
  "createWritable",
  "write",
  "close",
];

// Taken now, before the page or the hook itself replaces them.
const { addEventListener } = EventTarget.prototype;
const { queueMicrotask } = window;
const sourceOf = Function.prototype.toString;

export function installWork(): void {
  keepCurrentEvent(channel.node as Node);
  takeClockTimeout();
  followMessages();
  followCallbacks();
  followTasks();
  followRequests();
  followBodies();
  followIndexedDB();
  followBrowsersWork();
  followLocks();
  followPreloads();
  followPlayers();
  noteQuietEffects();
  listenForPointer();
}

/**
 * A promise's resolver and a bound function have no source of their own, so they say nothing about repeating. The delay
 * is part of it because zone.js and error monitors give every callback the same wrapper.
 */
function identityOf(callback: () => unknown, ms: number): string | undefined {
  const source = isWatched(currentChain()) ? sourceOf.call(callback) : "";
  return source.endsWith("[native code] }") ? undefined : `${ms} ${source}`;
}

function followCallbacks(): void {
  const timers = new Map<number, WorkItem>();
  const frames = new Map<number, WorkItem>();
  const idlers = new Map<number, WorkItem>();
  for (const [name, kind, items, lengthOf] of [
    ["setTimeout", "timers", timers, delayOf],
    ["setInterval", "timers", timers, delayOf],
    ["requestAnimationFrame", "frames", frames, () => FRAME_MS],
    ["requestIdleCallback", "frames", idlers, () => FRAME_MS],
  ] as const) {
    wrap(window, name, (native, args, self) => {
      const [callback, ...rest] = args;
      if (typeof callback !== "function" || (self ?? window) !== window) return native(...args);
      const ms = lengthOf(rest[0]);
      const link = { ms, identity: identityOf(callback, ms), repeats: name === "setInterval" };
      const run = function (this: unknown, ...passed: unknown[]) {
        const item = items.get(id);
        items.delete(id);
        if (item && link.repeats) items.set(id, beginWork(kind, link, item.chain));
        if (item) completeWork(item);
        Reflect.apply(callback, this, passed);
      };
      const id = native(run, ...rest) as number;
      items.set(id, beginWork(kind, link));
      return id;
    });
  }
  for (const [name, items] of [
    ["clearTimeout", timers],
    ["clearInterval", timers],
    ["cancelAnimationFrame", frames],
    ["cancelIdleCallback", idlers],
  ] as const) {
    wrap(window, name, (native, args) => {
      endWork(items.get(args[0] | 0));
      items.delete(args[0] | 0);
      return native(...args);
    });
  }
}

function followTasks(): void {
  wrap(Object.getPrototypeOf(window.scheduler ?? {}), "postTask", (native, args) => {
    const [callback, options] = args;
    if (typeof callback !== "function") return native(...args);
    const ms = delayOf(options?.delay);
    const item = beginWork("timers", { ms, identity: identityOf(callback, ms) });
    const run = () => {
      completeWork(item);
      return callback();
    };
    return (native(run, options) as Promise<unknown>).finally(() => endWork(item));
  });
  wrap(Object.getPrototypeOf(window.scheduler ?? {}), "yield", (native, args) => {
    const chain = currentChain();
    return (native(...args) as Promise<void>).finally(() => enterChain(chain));
  });
  wrap(Document.prototype, "startViewTransition", (native, args) => {
    const transition = native(...args) as ViewTransition;
    const item = beginWork("frames", { ms: FRAME_MS });
    // Listening to finished itself would keep its failure from being reported.
    const ended = () => endWork(item);
    transition.updateCallbackDone.then(() => transition.finished.then(ended), ended);
    return transition;
  });
}

function followRequests(): void {
  const beginRequest = (identity: string | undefined, ms: number) => {
    const item = beginWork("requests", { ms, identity });
    noteReaction(item.chain);
    return item;
  };
  const follow = (result: unknown, identity: string | undefined, ms: number) => {
    if (!(result instanceof Promise)) return result;
    const item = beginRequest(identity, ms);
    return result.finally(() => completeWork(item));
  };
  // A poll may number its requests in the query.
  const pathOf = (address: unknown) => String(address instanceof Request ? address.url : address).split("?")[0] ?? "";
  // GraphQL and other calls share one path, and differ in the words of their bodies.
  const wordsOf = (body: unknown) => (typeof body === "string" ? body.slice(0, BODY_CHARS).replace(/\d+/g, "") : "");
  wrap(window, "fetch", (native, args) =>
    follow(native(...args), pathOf(args[0]) + wordsOf(args[1]?.body), REQUEST_MS),
  );
  for (const read of ["json", "text", "blob", "arrayBuffer", "bytes", "formData"] as const) {
    wrap(Response.prototype, read, (native, args) => follow(native(...args), undefined, 0));
  }

  const paths = new WeakMap<XMLHttpRequest, string>();
  wrap(XMLHttpRequest.prototype, "open", (native, args, request) => {
    paths.set(request, pathOf(args[1]));
    return native(...args);
  });
  wrap(XMLHttpRequest.prototype, "send", (native, args, request) => {
    native(...args);
    const item = beginRequest(paths.get(request) + wordsOf(args[0]), REQUEST_MS);
    if (request.readyState === request.DONE) completeWork(item);
    else endOn(request, ["loadend"], item);
  });
}

/** What the browser reads, encodes or computes for the page, which often comes between a click and its request. */
function followBrowsersWork(): void {
  const begin = () => beginWork("requests", { ms: 0 });
  const followMethods = (owner: object, names = Object.keys(owner)) => {
    for (const name of names) {
      wrap(owner, name as never, (native, args) => {
        const result = native(...args);
        if (!(result instanceof Promise)) return result;
        const item = begin();
        return result.finally(() => completeWork(item));
      });
    }
  };
  followMethods(Blob.prototype, ["text", "arrayBuffer", "bytes"]);
  followMethods(window, ["createImageBitmap"]);
  const followAtFirstUse = (owner: object, name: string, prototypes: () => object[], names?: string[]) => {
    const follow = once(() => {
      for (const prototype of prototypes()) followMethods(prototype, names);
    });
    wrapGetter(owner, name as never, (native) => {
      follow();
      return native();
    });
  };
  followAtFirstUse(Crypto.prototype, "subtle", () => [window.SubtleCrypto?.prototype ?? {}]);
  followAtFirstUse(window, "caches", () => [window.CacheStorage?.prototype ?? {}, window.Cache?.prototype ?? {}]);
  const fileSystem = () =>
    [StorageManager, FileSystemDirectoryHandle, FileSystemFileHandle, FileSystemWritableFileStream].map(
      (kind) => kind.prototype,
    );
  followAtFirstUse(Navigator.prototype, "storage", fileSystem, FILE_SYSTEM_METHODS);

  for (const name of ["readAsText", "readAsDataURL", "readAsArrayBuffer", "readAsBinaryString"] as const) {
    wrap(FileReader.prototype, name, (native, args, reader) => {
      native(...args);
      endOn(reader, ["loadend"], begin());
    });
  }
  wrap(HTMLCanvasElement.prototype, "toBlob", (native, args) => {
    const [callback, ...rest] = args;
    if (typeof callback !== "function") return native(...args);
    const deliver = (blob: Blob | null) => {
      completeWork(item);
      callback(blob);
    };
    native(deliver, ...rest);
    const item = begin();
    return undefined;
  });
}

function followIndexedDB(): void {
  for (const name of ["open", "deleteDatabase"] as const) {
    wrap(IDBFactory.prototype, name, (native, args) => {
      const request = native(...args) as IDBOpenDBRequest;
      const item = beginWork("transactions", { ms: 0 });
      endOn(request, ["success", "error", "blocked"], item);
      addEventListener.call(request, "upgradeneeded", () => noteReaction(item.chain));
      return request;
    });
  }
  wrap(IDBDatabase.prototype, "transaction", (native, args) => {
    const transaction = native(...args) as IDBTransaction;
    const item = beginWork("transactions", { ms: 0 });
    if (transaction.mode !== "readonly") noteReaction(item.chain);
    endOn(transaction, ["complete", "abort"], item);
    // The events of a transaction's requests pass through it on their way.
    for (const type of ["success", "error"]) {
      addEventListener.call(transaction, type, ({ target }) => target && attributeEvents(target, item.chain), true);
    }
    return transaction;
  });
}

function endOn(target: EventTarget, types: string[], item: WorkItem): void {
  attributeEvents(target, item.chain);
  for (const type of types) addEventListener.call(target, type, () => endWork(item), { once: true });
}

/** Sign-in libraries take a lock before each request. One that elects a leader may never be granted. */
function followLocks(): void {
  wrap(window.LockManager?.prototype ?? {}, "request", (native, args) => {
    const callback = args.at(-1);
    if (typeof callback !== "function") return native(...args);
    const item = isAfterInput() ? expectAnswer({ ms: 0 }) : undefined;
    const chain = item?.chain ?? currentChain();
    const resume = () => {
      enterChain(chain);
      endWork(item);
    };
    const granted = (lock: Lock | null) => {
      resume();
      return callback(lock);
    };
    return (native(...args.slice(0, -1), granted) as Promise<unknown>).finally(resume);
  });
}

/** A page loads an image outside the document in order to do something once it has come, as a lightbox does. */
function followPreloads(): void {
  wrapSetter(HTMLImageElement.prototype, "src", (native, args, image) => {
    native(...args);
    if (image.isConnected) return;
    const [chain, isAwaited] = [currentChain(), isAfterInput()];
    // By then an image that is meant to be shown is in the document, and the page's listeners come before ours.
    queueMicrotask(() => {
      if (image.isConnected || image.complete) return;
      const link = { ms: REQUEST_MS, identity: "image" };
      const item = isAwaited ? expectAnswer(link, chain) : undefined;
      attributeEvents(image, item?.chain ?? chain);
      const ended = () => {
        stopAttributing(image);
        endWork(item);
      };
      for (const type of ["load", "error"]) addEventListener.call(image, type, ended, { once: true });
    });
  });
}

/** What a player delivers is the action's only once the action has asked for something. */
function followPlayers(): void {
  const asking = (native: (...args: unknown[]) => unknown, args: unknown[]) => {
    noteSending(currentChain());
    return native(...args);
  };
  for (const name of ["play", "pause"] as const) wrap(HTMLMediaElement.prototype, name, asking);
  wrapSetter(HTMLMediaElement.prototype, "currentTime", asking);
}

/** Effects that leave nothing to wait for, and nothing in the DOM. */
function noteQuietEffects(): void {
  const noted = (native: (...args: unknown[]) => unknown, args: unknown[]) => {
    noteReaction(currentChain());
    return native(...args);
  };
  wrap(Navigator.prototype, "sendBeacon", noted);
  wrapSetter(Document.prototype, "cookie", noted);
  for (const write of ["setItem", "removeItem", "clear"] as const) wrap(Storage.prototype, write, noted);
  if (window.Clipboard) for (const write of ["write", "writeText"] as const) wrap(Clipboard.prototype, write, noted);
}
