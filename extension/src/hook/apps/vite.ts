// Follows Vite's client through its own API. https://vite.dev/guide/api-hmr#hot-on-event-cb

import { clip } from "../../common/lines";
import type { HotEvent } from "../../wire.gen";
import { report } from "../context";
import { installed, wrap } from "../patch";
import { hasTimerDue } from "../work";

interface Payload {
  updates?: { acceptedPath: string }[];
  triggeredBy?: string;
  path?: string;
  err?: { message: string; id?: string; frame?: string; loc?: { file?: string; line: number; column: number } };
}

interface Client {
  createHotContext(owner: string): { on(event: string, listener: (payload: Payload) => void): void };
}

/** React's plugin renders an update on a timer of 16 ms. */
const REFRESH_MS = 20;
/** Vite's own error says more than the page's, but comes over the socket, and so may come after the failed request. */
const COMPILE_ERROR_MS = 500;

let isFollowing = false;

export function installVite(): void {
  if (window !== top) return;
  if (document.readyState !== "loading") followVite();
  for (const type of ["DOMContentLoaded", "load"]) window.addEventListener(type, followVite, { signal: installed });
}

/** Reports whether the page has a client. */
export function followVite(): boolean {
  const scripts = [...document.scripts].map(({ src }) => src);
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const address = [...scripts, ...loaded].find((url) => url.endsWith("/@vite/client"));
  if (address && !isFollowing) {
    isFollowing = true;
    // This is the module that the page has already: nothing is fetched or run again.
    import(address).then(listen).catch(() => {});
  }
  return !!address;
}

function reportHotEvent(hot: HotEvent): void {
  if (!installed.aborted) report({ hot });
}

function listen(client: Client): void {
  const hot = client.createHotContext("/@offstage");
  const filesOf = ({ updates = [] }: Payload) => [
    ...new Set(updates.map(({ acceptedPath }) => acceptedPath.replace(/\?.*/, ""))),
  ];
  // The client logs why an update failed, and then says that it is over as if it had not.
  let failure: string | undefined;
  let hasCompileError = false;
  let failureTimer: number | undefined;
  wrap(console, "error", (native, args) => {
    if (args[0] === "[vite]") failure ??= clip(String(args[1]));
    return native(...args);
  });
  hot.on("vite:beforeUpdate", (payload) => {
    failure = undefined;
    hasCompileError = false;
    clearTimeout(failureTimer);
    reportHotEvent({ kind: "coming", files: filesOf(payload) });
  });
  hot.on("vite:afterUpdate", (payload) => {
    const done = () =>
      reportHotEvent({ kind: failure ? "failed" : "applied", files: filesOf(payload), message: failure });
    if (failure && !hasCompileError) failureTimer = setTimeout(done, COMPILE_ERROR_MS);
    else if (hasTimerDue(REFRESH_MS)) setTimeout(done, REFRESH_MS);
    else done();
  });
  hot.on("vite:beforeFullReload", ({ triggeredBy, path }) =>
    reportHotEvent({ kind: "coming", files: [triggeredBy ?? path ?? "*"] }),
  );
  hot.on("vite:ws:disconnect", () => reportHotEvent({ kind: "lost" }));
  hot.on("vite:error", ({ err }) => {
    hasCompileError = true;
    clearTimeout(failureTimer);
    const { message = "", id = "", frame = "", loc } = err ?? {};
    const file = (loc?.file ?? id).replace(/\?.*/, "");
    reportHotEvent({
      kind: "broken",
      message: clip(message),
      frame: clip(frame),
      files: [loc ? `${file}:${loc.line}:${loc.column}` : file],
    });
  });

  reportHotEvent({ kind: "connected" });
  const overlay = document.querySelector("vite-error-overlay")?.shadowRoot;
  const part = (name: string) => clip(overlay?.querySelector(name)?.textContent ?? "");
  if (overlay)
    reportHotEvent({ kind: "broken", message: part(".message-body"), frame: part(".frame"), files: [part(".file")] });
}
