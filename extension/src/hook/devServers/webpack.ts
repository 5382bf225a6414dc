// webpack-dev-server. https://webpack.js.org/configuration/dev-server/#websocketurl

import { type Adapter, brokenBy, hasGlobal } from "./adapter";
import { Builds } from "./builds";

interface Message {
  type?: string;
  data?: unknown;
  /** Since version 6, which file has changed. */
  file?: string;
}

interface Problem {
  message: string;
  moduleName?: string;
  /** As in 3:0-24, with columns from 0. */
  loc?: string;
}

const builds = new Builds();
let hash: string | undefined;
let builtHash: string | undefined;
let isRebuilding = false;
let changed: string[] = [];

export const webpack: Adapter = {
  name: "webpack",
  isPresent: () => builds.hasConnected || hasGlobal("webpackHotUpdate"),
  owns: ({ url }) => new URL(url).pathname === "/ws",
  isStarting: () => !builds.hasConnected,

  // Many a site has a socket at /ws, so nothing counts before a build's hash has come.
  hear(message, socket) {
    const { type = "", data, file } = message as Message;
    if (typeof file === "string") changed = [...changed.slice(-9), file];
    isRebuilding ||= type === "invalid";
    if (type === "hash" && typeof data === "string") hash = data;
    if (!hash || !["ok", "warnings", "errors"].includes(type)) return;
    const [problem] = type === "errors" ? (data as Problem[]) : [];
    const error = problem && brokenBy(problem.message, placeOf(problem));
    builds.connected(socket, hash, error);
    // A hook that came late has not heard the hash before.
    if (builtHash ? hash !== builtHash : isRebuilding) builds.coming(changed);
    builds.built(hash, error);
    builtHash = hash;
    changed = [];
  },

  shownError() {
    const overlay = document.querySelector<HTMLIFrameElement>("#webpack-dev-server-client-overlay");
    const text = overlay?.contentDocument?.body?.innerText;
    return text && /ERROR in|Module (build|parse) failed|Module not found/.test(text) ? brokenBy(text) : undefined;
  },
};

/** A loader's error has its place only in its message: after the file's name, or as (3:24). */
function placeOf({ message, moduleName, loc }: Problem): string | undefined {
  const position = /^\d+:\d+/.exec(loc ?? "")?.[0] ?? /\((\d+:\d+)\)/.exec(message)?.[1];
  return moduleName && position ? `${moduleName}:${position}` : undefined;
}
