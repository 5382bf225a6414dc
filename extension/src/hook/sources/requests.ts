// Follows what a page asks of a server or of the browser, and is sure to hear the end of.

import { attributeEvents } from "../cause";
import { REQUEST_MS } from "../chain";
import { once, wrap, wrapGetter } from "../patch";
import { beginWork, completeWork, endWork, noteReaction, type WorkItem } from "../work";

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

// Taken now, before the page or the hook itself replaces it.
const { addEventListener } = EventTarget.prototype;

export function followRequests(): void {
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
export function followBrowsersWork(): void {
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

export function followIndexedDB(): void {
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
