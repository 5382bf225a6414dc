// Chrome aborts a view transition in a hidden tab, with an error that the page would never meet in a visible one. While
// the clock runs, the page gets a transition that goes through the same stages and draws nothing.
// https://drafts.csswg.org/css-view-transitions-1/#lifecycle

import { wrap } from "../patch";
import { instanceOf } from "./observers";

/** The length of Chrome's own cross-fade. */
const DURATION_MS = 250;

let active: ViewTransition | undefined;

/** It must be installed after the timers and frames, whose callbacks survive the clock's stopping. */
export function installViewTransitions(isDriven: () => boolean): void {
  const { requestAnimationFrame, setTimeout } = window;
  const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const animate = () => new Promise((resolve) => setTimeout(resolve, DURATION_MS));

  wrap(Document.prototype, "startViewTransition", (native, args, owner) => {
    if (owner !== document || !isDriven()) return native(...args);
    const { update, types } = typeof args[0] === "function" ? { update: args[0], types: [] } : (args[0] ?? {});
    active?.skipTransition();

    const ready = Promise.withResolvers<void>();
    const skipped = Promise.withResolvers<void>();
    const updateCallbackDone = Promise.race([nextFrame(), skipped.promise]).then(async () => {
      await update?.();
    });
    updateCallbackDone.then(ready.resolve, (error) => {
      ready.promise.catch(() => {}); // The failure is reported once, as that of finished.
      ready.reject(error);
    });
    const finished = updateCallbackDone.then(async () => {
      await Promise.race([animate(), skipped.promise]);
    });
    const skipTransition = () => {
      ready.reject(new DOMException("Transition was skipped", "AbortError"));
      skipped.resolve();
    };
    const fields = { ready: ready.promise, updateCallbackDone, finished, skipTransition, types: new Set(types ?? []) };
    active = instanceOf(ViewTransition, fields as ViewTransition);
    return active;
  });
}
