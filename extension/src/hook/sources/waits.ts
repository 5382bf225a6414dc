// Follows a page's waits for a lock or an image, which may never end.

import { attributeEvents, currentChain, enterChain, isAfterInput, stopAttributing } from "../cause";
import { REQUEST_MS } from "../chain";
import { wrap, wrapSetter } from "../patch";
import { endWork, expectAnswer } from "../work";

// Taken now, before the page or the hook itself replaces them.
const { addEventListener } = EventTarget.prototype;
const { queueMicrotask } = window;

/** Sign-in libraries take a lock before each request. One that elects a leader may never be granted. */
export function followLocks(): void {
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
export function followPreloads(): void {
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
