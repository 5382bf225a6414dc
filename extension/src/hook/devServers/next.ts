// Next.js, whose socket carries each changed module's code and source map.

import { type Adapter, brokenBy } from "./adapter";
import { Builds } from "./builds";

interface Message {
  type?: string;
  /** The type's name before version 16. */
  action?: string;
  hash?: string;
  errors?: { message: string }[];
  data?: Change | Change[];
}

interface Change {
  instruction?: {
    chunks?: Record<string, unknown>;
    merged?: { entries?: Record<string, { url: string; map?: string }> }[];
  };
}

const SOCKET = /\/_next\/(webpack-)?hmr$/;
const SERVER_CHANGES = ["serverComponentChanges", "reloadPage"];
const MAX_MAPS = 100;

const builds = new Builds();
const pushedMaps: { url: string; map: string; at: number }[] = [];

export const next: Adapter = {
  name: "Next.js",
  isPresent: () =>
    builds.hasConnected ||
    !!document.querySelector('nextjs-portal, script[src*="/_next/"]:is([src*="hmr-client"], [src*="next-devtools"])'),
  owns: ({ url }) => SOCKET.test(new URL(url).pathname),
  isStarting: () => !builds.hasConnected,

  hear(message, socket) {
    const { action, type = action ?? "", hash, errors = [], data = [] } = message as Message;
    const error = errors[0] && brokenBy(errors[0].message);
    if (type === "sync") builds.connected(socket, hash, error);
    else if (type === "built") builds.built(hash, error);
    else if (type === "turbopack-message") takeChanges([data].flat());
    else if (SERVER_CHANGES.includes(type)) builds.coming(["the server's code"]);
  },

  shownError() {
    const dialog = document.querySelector("nextjs-portal")?.shadowRoot?.querySelector("[data-nextjs-dialog]");
    const text = (dialog as HTMLElement | null | undefined)?.innerText;
    return text?.includes("Build Error") ? brokenBy(text.replace(/ \((\d+:\d+)\)/, ":$1")) : undefined;
  },
};

/** The map of the module that a hot update had last put at that address by that time. */
export function pushedMap({ url, at }: { url: string; at: number }): string | undefined {
  return pushedMaps.findLast((pushed) => pushed.at <= at && url.includes(pushed.url))?.map;
}

function takeChanges(changes: Change[]): void {
  const modules = changes.flatMap(({ instruction }) => instruction?.merged ?? []);
  const entries = modules.flatMap(({ entries = {} }) => Object.entries(entries));
  for (const [, { url, map }] of entries) if (map) pushedMaps.push({ url: encodeURI(url), map, at: Date.now() });
  pushedMaps.splice(0, pushedMaps.length - MAX_MAPS);
  const files = entries.map(([id]) => id.replace(/^\[project\]\/| \[.*/g, ""));
  const chunks = changes.flatMap(({ instruction }) => Object.keys(instruction?.chunks ?? {}));
  if (files.length || chunks.length) builds.coming([...files, ...chunks]);
}
