// Finds the source map of a place in a script. A line that looks right and is not costs more than none, so code that
// has changed since it ran is mapped only where the same lines can still be found.

import { AnyMap, type TraceMap } from "@jridgewell/trace-mapping";
import { askHook } from "../../page/kit";
import type { CodePlace, Location } from "../../wire.gen";
import { type Files, linkIn, remembered, Unmappable } from "./files";
import { movedLine } from "./moved";
import { isLibrary, originalOf } from "./paths";

const SCRIPT_PATH = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
/** React replays a server component's frames in the browser under such an address. */
const SERVER_FRAME = /^(?:about|rsc):\/\/React\/[^/]+\/(.*?)(?:\?\d+)?$/;
const CHANGED = "the file has changed since it ran";

export async function locateInScript(place: CodePlace, files: Files): Promise<Location> {
  const { url = "", line = 1, column = 1, at = Date.now() } = place;
  // Webpack names a module after its loaders, which are libraries, and then after its own file.
  if (isLibrary(url.startsWith("webpack") ? url.slice(url.lastIndexOf("!") + 1) : url))
    return { isLibrary: true, unmapped: "a library's code" };
  const map = await mapOfEvaluated(url, at, files);
  if (map) return originalOf(map, line, column);

  // Asking for a document again could repeat what it did, as a link that works only once does.
  if (!SCRIPT_PATH.test(new URL(url).pathname) && !loadedScripts().some((script) => script.url === url))
    throw new Unmappable("no source map");
  const script = await files.loaded(url);
  if (!script.link) throw new Unmappable("no source map");
  if (at < performance.timeOrigin && !(script.modifiedAt <= at))
    throw new Unmappable("an earlier page ran it, and it may have changed");
  const [load] = performance.getEntriesByName(url) as PerformanceResourceTiming[];
  if (load?.decodedBodySize && load.decodedBodySize !== script.bytes) throw new Unmappable(CHANGED);

  // A map beside its script describes the script that the server has now.
  const current = script.link.startsWith("data:") ? script : await files.current(url);
  const lineNow = movedLine(script.text, current.text, line);
  if (!lineNow) throw new Unmappable(CHANGED);
  return originalOf(await files.mapAt(current.link ?? script.link, url), lineNow, column);
}

/** For code that has no file of its own: a server's, a hot update's, or a module inside webpack's eval. */
async function mapOfEvaluated(url: string, at: number, files: Files): Promise<TraceMap | undefined> {
  const onServer = SERVER_FRAME.exec(url)?.[1];
  if (onServer) {
    // React has encoded the name once more than the server knows it.
    const filename = encodeURIComponent(decodeURI(onServer));
    return files.mapAt(`/__nextjs_source-map?filename=${filename}`, location.href);
  }
  if (url.startsWith("webpack")) return mapInBundle(url, at, files);
  if (!url.includes("?id=")) return undefined;
  const pushed = askHook("pushedMap", { url, at });
  if (pushed) return new AnyMap(pushed, url);
  if (url.includes("/_next/")) throw new Unmappable("its hot update was not seen; reload the page");
  return undefined;
}

const searches = new WeakMap<Files, Map<string, Promise<TraceMap>>>();

/** The newest script that held the module when it ran is either a hot update or the bundle. */
function mapInBundle(url: string, at: number, files: Files): Promise<TraceMap> {
  if (at < performance.timeOrigin) throw new Unmappable("an earlier page ran it, and it may have changed");
  const bundles = loadedScripts().filter((script) => script.at <= at);
  const known = searches.get(files) ?? new Map();
  searches.set(files, known);
  return remembered(known, `${bundles.length} ${url}`, async () => {
    for (const bundle of bundles.reverse()) {
      const { text } = await files.loaded(bundle.url).catch(() => ({ text: "" }));
      const end = text.indexOf(`//# sourceURL=${url}\\n`);
      if (end < 0) continue;
      const link = linkOfModule(text, end);
      if (link) return files.mapAt(link, bundle.url);
      break;
    }
    throw new Unmappable("no source map; webpack needs a devtool such as eval-source-map");
  });
}

/** Each evaluated module is one line of the bundle, in which its own line breaks are escaped. Its name is at end. */
export function linkOfModule(bundle: string, end: number): string | undefined {
  return linkIn(bundle.slice(bundle.lastIndexOf("\n", end) + 1, end).replaceAll("\\n", "\n"));
}

/** Oldest first. Webpack removes the element of a hot update, and Chrome times only a page's first resources. */
export function loadedScripts(): { url: string; at: number }[] {
  const timed = (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
    .filter(({ initiatorType }) => initiatorType === "script")
    .map(({ name, startTime }) => ({ url: name, at: performance.timeOrigin + startTime }));
  const untimed = [...document.scripts].filter(({ src }) => src && !timed.some(({ url }) => url === src));
  return [...untimed.map(({ src }) => ({ url: src, at: 0 })), ...timed];
}
