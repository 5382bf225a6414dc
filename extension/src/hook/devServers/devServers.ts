// Finds the dev server behind a page, and passes what its socket says to its adapter.

import type { DevServer } from "../../wire.gen";
import { installed, wrapGetter } from "../patch";
import { type Adapter, reportHotEvent } from "./adapter";
import { next } from "./next";
import { nuxt } from "./nuxt";
import { svelteKit } from "./svelteKit";
import { followVite, vite, viteClient } from "./vite";
import { webpack } from "./webpack";

/** A framework comes before the bundler that it is built on. */
const ADAPTERS: Adapter[] = [next, nuxt, svelteKit, vite, webpack];
/** A socket that has said nothing this long after the load will say nothing. */
const STARTING_MS = 3000;

const adapters = new WeakMap<WebSocket, Adapter | undefined>();
let lastHeard: WeakRef<MessageEvent> | undefined;
let isLate = false;
let loadedAt = Number.POSITIVE_INFINITY;

export function installDevServers(): void {
  if (window !== top) return;
  // A client reads each message's data, also from a socket that it opened before the hook came.
  wrapGetter(MessageEvent.prototype, "data", (native, _, event) => {
    const data = native();
    if (typeof data === "string" && event.target instanceof WebSocket) overhear(event, event.target, data);
    return data;
  });
  isLate = document.readyState !== "loading";
  if (isLate) look();
  window.addEventListener("DOMContentLoaded", look, { signal: installed });
  window.addEventListener("load", noteLoad, { signal: installed });
}

export function devServer(isAwaitingUpdate: boolean): DevServer {
  followVite();
  const adapter = ADAPTERS.find((one) => one.isPresent());
  if (isAwaitingUpdate) adapter?.poll?.();
  const isStarting = !isLate && performance.now() - loadedAt < STARTING_MS && adapter?.isStarting?.();
  return { name: adapter?.name, viteClient, isStarting };
}

function noteLoad(): void {
  loadedAt = performance.now();
  followVite();
}

function look(): void {
  followVite();
  const error = ADAPTERS.find((one) => one.isPresent())?.shownError?.();
  if (error) reportHotEvent(error);
}

function overhear(event: MessageEvent, socket: WebSocket, data: string): void {
  if (!adapters.has(socket)) {
    const owner = ADAPTERS.find((one) => one.owns?.(socket));
    adapters.set(socket, owner);
  }
  const adapter = adapters.get(socket);
  if (!adapter || lastHeard?.deref() === event) return;
  lastHeard = new WeakRef(event);
  try {
    adapter.hear?.(JSON.parse(data), socket);
  } catch {
    // The page's own client still gets a message that ours cannot read.
  }
}
