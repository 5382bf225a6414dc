// Follows Vite's client through its own API. https://vite.dev/guide/api-hmr#hot-on-event-cb

import { clip } from "../../common/lines";
import { wrap } from "../patch";
import { hasTimerDue } from "../work";
import { type Adapter, brokenBy, hasGlobal, isServerErrorPage, reportHotEvent } from "./adapter";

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

/** Vue's compiler names the file only in its message, on a line of its own. */
const FILE_LINE = /^(\/|[A-Za-z]:).*\.\w+$/m;

/** The address of the page's client, once it is known. */
export let viteClient: string | undefined;
let isListening = false;
let hasConnected = false;

export const vite: Adapter = {
  name: "Vite",
  isPresent: () => !!viteClient,
  owns: ({ protocol }) => protocol === "vite-hmr",
  isStarting: () => !isListening || (!hasConnected && hasGlobal("__sveltekit_dev")),

  // A framework may import the client long after the load. It is the client that is reading this message.
  hear() {
    hasConnected = true;
    if (!viteClient) followVite(/https?:\/\/\S+\/@vite\/client/.exec(new Error().stack ?? "")?.[0]);
  },
};

export function followVite(address?: string): void {
  if (viteClient) return;
  const scripts = [...document.scripts].map(({ src }) => src);
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  viteClient = address ?? [...scripts, ...loaded].find((url) => url.endsWith("/@vite/client"));
  if (!viteClient) return;
  // This is the module that the page has already: nothing is fetched or run again.
  import(viteClient).then(listen).catch(() => {});
}

function listen(client: Client): void {
  const hot = client.createHotContext("/@offstage");
  const filesOf = ({ updates = [] }: Payload) => [
    ...new Set(updates.map(({ acceptedPath }) => acceptedPath.replace(/\?.*/, ""))),
  ];
  // The client logs why an update failed, and then says that it is over as if it had not.
  let failure: string | undefined;
  let hasCompileError = false;
  let lastError: string | undefined;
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
    // An error page is told its error again each time that it is requested.
    if (message === lastError && isServerErrorPage()) return;
    lastError = message;
    const file = (id || loc?.file || FILE_LINE.exec(message)?.[0] || "").replace(/\?.*/, "");
    const place = file && loc ? `${file}:${loc.line}:${loc.column}` : file;
    reportHotEvent({ ...brokenBy(message, place || undefined), frame: clip(frame) });
  });

  isListening = true;
  reportHotEvent({ kind: "connected" });
  const overlay = document.querySelector("vite-error-overlay")?.shadowRoot;
  const part = (name: string) => clip(overlay?.querySelector(name)?.textContent ?? "");
  if (overlay)
    reportHotEvent({ kind: "broken", message: part(".message-body"), frame: part(".frame"), files: [part(".file")] });
}
