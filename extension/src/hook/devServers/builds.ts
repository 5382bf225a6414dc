// Turns a bundler's builds into hot events. Unlike Vite's, these clients do not say when the page has taken an update.

import type { HotEvent } from "../../wire.gen";
import { now } from "../clock/loop";
import { installed } from "../patch";
import { hasRequestSince } from "../work";
import { isServerErrorPage, reportHotEvent } from "./adapter";

const QUIET_MS = 100;
/** A page that animates is never quiet. */
const LONGEST_MS = 1500;

export class Builds {
  hasConnected = false;
  private hash?: string;
  private isBroken = false;
  private update?: { began: number; isBuilt?: boolean };
  private readonly sockets = new WeakSet<WebSocket>();

  /** The server's first word on a socket, which is how the build stands. */
  connected(socket: WebSocket, hash: string | undefined, error?: HotEvent): void {
    if (this.sockets.has(socket)) return;
    this.sockets.add(socket);
    socket.addEventListener("close", () => reportHotEvent({ kind: "lost" }), { signal: installed });
    if (this.hasConnected) {
      // The server has restarted, and its client updates or reloads the page.
      this.coming([]);
      this.built(hash, error);
      return;
    }
    this.hasConnected = true;
    this.hash = hash;
    this.isBroken = !!error;
    reportHotEvent({ kind: "connected" });
    if (error) reportHotEvent(error);
  }

  coming(files: string[]): void {
    this.update = { began: this.update?.began ?? now() };
    reportHotEvent({ kind: "coming", files });
  }

  /** A server also tells of builds that change nothing, which are no updates. */
  built(hash: string | undefined, error?: HotEvent): void {
    const hasChanged = this.isBroken || (this.hash !== undefined && hash !== this.hash);
    const isRepeat = this.isBroken && !this.update && hash === this.hash;
    this.hash = hash;
    this.isBroken = !!error;
    if (error) {
      this.update = undefined;
      if (!isRepeat) reportHotEvent(error);
      return;
    }
    if (hasChanged && !this.update) this.coming([]);
    // An error page can only be reloaded, and the new page then connects.
    if (this.update && !this.update.isBuilt && !isServerErrorPage()) this.awaitRest(this.update);
  }

  /** The update is in once the page has all that it has asked for since, and has stopped changing. */
  private awaitRest(update: { began: number; isBuilt?: boolean }): void {
    update.isBuilt = true;
    const ended = new AbortController();
    const { signal } = ended;
    const loading = new Set<Node>();
    let changedAt = now();
    let fetchedAt = now();
    const observer = new MutationObserver((records) => {
      changedAt = now();
      for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
        if (!(node instanceof Element && node.matches("script[src], link[rel=stylesheet]"))) continue;
        loading.add(node);
        for (const type of ["load", "error"]) node.addEventListener(type, () => loading.delete(node), { signal });
      }
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    signal.addEventListener("abort", () => observer.disconnect());
    window.addEventListener("beforeunload", () => ended.abort(), { signal });
    const check = () => {
      if (signal.aborted || this.update !== update) return ended.abort();
      if (loading.size || hasRequestSince(update.began)) fetchedAt = now();
      const isQuiet = now() - Math.max(changedAt, fetchedAt) >= QUIET_MS;
      if (!isQuiet && now() - fetchedAt < LONGEST_MS) return void setTimeout(check, QUIET_MS / 4);
      ended.abort();
      this.update = undefined;
      reportHotEvent({ kind: "applied" });
    };
    check();
  }
}
