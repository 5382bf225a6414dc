import {
  attributeEvents,
  currentChain,
  enterChain,
  followMessageChannels,
  isWatched,
  keepCurrentEvent,
  noteSending,
  pushedChain,
} from "./cause";
import { delayOf } from "./clock/timers";
import { channel } from "./context";
import { once, wrap, wrapGetter, wrapSetter } from "./patch";
import { beginWork, completeWork, endWork, listenForPointer, noteReaction, type WorkItem } from "./work";

/** What a link counts for in its chain, where the page does not say how long it takes. */
const FRAME_MS = 17;
const REQUEST_MS = 60;

// Taken now, before the page or the hook itself replaces them.
const { addEventListener } = EventTarget.prototype;
const sourceOf = Function.prototype.toString;

export function installWork(): void {
  keepCurrentEvent(channel.node as Node);
  followMessageChannels();
  followCallbacks();
  followTasks();
  followRequests();
  followIndexedDB();
  followBrowsersWork();
  followPushes();
  noteQuietEffects();
  listenForPointer();
}

/** A promise's resolver and a bound function have no source of their own, so they say nothing about repeating. */
function identityOf(callback: () => unknown): string | undefined {
  const source = isWatched(currentChain()) ? sourceOf.call(callback) : "";
  return source.endsWith("[native code] }") ? undefined : source;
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
      const link = { ms: lengthOf(rest[0]), identity: identityOf(callback), repeats: name === "setInterval" };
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
    const item = beginWork("timers", { ms: delayOf(options?.delay), identity: identityOf(callback) });
    const run = () => {
      completeWork(item);
      return callback();
    };
    return (native(run, options) as Promise<unknown>).finally(() => endWork(item));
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
  const pathOf = (address: unknown) => String(address instanceof Request ? address.url : address).split("?")[0];
  wrap(window, "fetch", (native, args) => follow(native(...args), pathOf(args[0]), REQUEST_MS));
  for (const read of ["json", "text", "blob", "arrayBuffer", "formData"] as const) {
    wrap(Response.prototype, read, (native, args) => follow(native(...args), undefined, 0));
  }

  const paths = new WeakMap<XMLHttpRequest, string | undefined>();
  wrap(XMLHttpRequest.prototype, "open", (native, args, request) => {
    paths.set(request, pathOf(args[1]));
    return native(...args);
  });
  wrap(XMLHttpRequest.prototype, "send", (native, args, request) => {
    native(...args);
    const item = beginRequest(paths.get(request), REQUEST_MS);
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
  const followAtFirstUse = (owner: object, name: string, prototypes: () => object[]) => {
    const follow = once(() => {
      for (const prototype of prototypes()) followMethods(prototype);
    });
    wrapGetter(owner, name as never, (native) => {
      follow();
      return native();
    });
  };
  followAtFirstUse(Crypto.prototype, "subtle", () => [window.SubtleCrypto?.prototype ?? {}]);
  followAtFirstUse(window, "caches", () => [window.CacheStorage?.prototype ?? {}, window.Cache?.prototype ?? {}]);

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

/** What a worker, a player or a stream delivers is the action's only once the action has asked for something. */
function followPushes(): void {
  const asking = (native: (...args: unknown[]) => unknown, args: unknown[]) => {
    noteSending(currentChain());
    return native(...args);
  };
  // A page that was hooked late may have its own idea of a Worker.
  for (const kind of [Worker, BroadcastChannel]) wrap(kind?.prototype ?? {}, "postMessage", asking);
  for (const name of ["play", "pause"] as const) wrap(HTMLMediaElement.prototype, name, asking);
  wrapSetter(HTMLMediaElement.prototype, "currentTime", asking);
  wrap(ReadableStreamDefaultReader.prototype, "read", (native, args) => {
    const reader = currentChain();
    return (native(...args) as Promise<unknown>).finally(() => enterChain(isWatched(reader) ? reader : pushedChain()));
  });
}

/** Effects that leave nothing to wait for, and nothing in the DOM. */
function noteQuietEffects(): void {
  const noted = (native: (...args: unknown[]) => unknown, args: unknown[]) => {
    noteReaction(currentChain());
    return native(...args);
  };
  wrap(Navigator.prototype, "sendBeacon", noted);
  wrap(WebSocket.prototype, "send", noted);
  for (const write of ["setItem", "removeItem", "clear"] as const) wrap(Storage.prototype, write, noted);
  if (window.Clipboard) for (const write of ["write", "writeText"] as const) wrap(Clipboard.prototype, write, noted);
}
