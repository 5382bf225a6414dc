// Follows what a page schedules: timers, frames, idle callbacks, tasks and view transitions.

import { currentChain, enterChain, isWatched } from "../cause";
import { FRAME_MS } from "../chain";
import { delayOf } from "../clock/timers";
import { wrap } from "../patch";
import { beginWork, completeWork, endWork, type WorkItem } from "../work";

// Taken now, before the page or the hook itself replaces it.
const sourceOf = Function.prototype.toString;

/**
 * A promise's resolver and a bound function have no source of their own, so they say nothing about repeating. The delay
 * is part of it because zone.js and error monitors give every callback the same wrapper.
 */
function identityOf(callback: () => unknown, ms: number): string | undefined {
  const source = isWatched(currentChain()) ? sourceOf.call(callback) : "";
  return source.endsWith("[native code] }") ? undefined : `${ms} ${source}`;
}

export function followCallbacks(): void {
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

export function followTasks(): void {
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
