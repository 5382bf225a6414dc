// The errors that DevTools calls uncaught. One that the page prevents, or handles late, is none.

import { clip } from "../common/lines";
import { logUnlessPrevented, retract } from "./batch";
import { installed, wrap } from "./patch";
import { format, stackOf } from "./preview";

/** Chrome tells the page of this as of an error, though nothing was thrown and DevTools shows nothing. */
const RESIZE_LOOP = /^ResizeObserver loop/;
/** Chrome keeps the page from a rejection whose error it made while no script ran, as it does from a foreign script's. */
const PARSERS = [Response.prototype, Request.prototype];

export function listenForErrors(): void {
  const options = { capture: true, signal: installed };
  const rejection = (reason: unknown) => ({ text: format(["Uncaught (in promise)", reason]), stack: stackOf(reason) });
  window.addEventListener(
    "error",
    (event) => {
      // An element that failed to load is among the requests.
      if (!(event instanceof ErrorEvent) || !event.isTrusted || RESIZE_LOOP.test(event.message)) return;
      const { error, message, filename, lineno, colno } = event;
      const place = filename ? `at ${filename}:${lineno}:${colno}` : undefined;
      const text = error == null ? clip(message) : format(["Uncaught", error]);
      logUnlessPrevented(event, { text, stack: stackOf(error) ?? place });
    },
    options,
  );
  window.addEventListener(
    "unhandledrejection",
    (event) => event.isTrusted && logUnlessPrevented(event, rejection(event.reason)),
    options,
  );
  window.addEventListener("rejectionhandled", (event) => event.isTrusted && retract(rejection(event.reason)), options);
  for (const parser of PARSERS)
    wrap(parser, "json", (native, args) => withCallSite(native(...args) as Promise<unknown>));
}

/** A new error of the same kind and message is one that Chrome reports, and its stack leads to the call. */
function withCallSite(parsing: Promise<unknown>): Promise<unknown> {
  const callSite = new Error();
  return parsing.catch((error) => {
    if (!(error instanceof SyntaxError)) throw error;
    const reported = new SyntaxError(error.message);
    reported.stack = `SyntaxError: ${error.message}\n${stackOf(callSite)?.replace(/^/gm, "    ") ?? ""}`;
    throw reported;
  });
}
