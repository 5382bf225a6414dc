// Reads a Vue or Svelte file from the source map of the module that Vite made of it, or of the bundle that holds it.

import type { TraceMap } from "@jridgewell/trace-mapping";
import type { Location, TagPlace } from "../../wire.gen";
import { type Files, remembered, Unmappable } from "./files";
import { isLibrary, pathOf, viteBase } from "./paths";
import { linkOfModule, loadedScripts } from "./scripts";
import { lineOfTag } from "./tags";

/** The name of a block that vue-loader has taken from a file, in a bundle that evaluates its modules. */
const EVALUATED_BLOCK = /\/\/# sourceURL=webpack-internal:[^\\\n]*?([^!\\\n]+\.vue)\?vue&type=(?:template|script)/g;
const HAS_TEMPLATE = /(^|>)\s*<template[\s>]/m;

const searches = new WeakMap<Files, Map<string, Promise<string>>>();

/** Asking for the raw file instead would add a module that nothing accepts, and Vite would reload on every edit. */
export async function componentSource(file: string, files: Files): Promise<string> {
  const base = viteBase();
  if (!base) {
    const known = searches.get(files) ?? new Map();
    searches.set(files, known);
    return remembered(known, file, () => sourceInBundles(file, files));
  }
  const url = `${base}@fs/${encodeURI(file.replace(/^\//, ""))}`;
  const { link } = await files.current(url);
  if (!link) throw new Unmappable("no source map");
  const { sources, sourcesContent } = await files.mapAt(link, url);
  return sourcesContent?.[sources.findIndex((source) => source && file.endsWith(source.split("/").at(-1) ?? ""))] ?? "";
}

/** The newest script comes first, since a hot update replaces what the bundle had. */
async function sourceInBundles(file: string, files: Files): Promise<string> {
  const alike = new Map<string, string>();
  for (const { url } of loadedScripts().reverse()) {
    for (const { path, text } of (await mapsThatMayHold(file, url, files)).flatMap(componentsIn)) {
      if (path === file) return text;
      // Vue and the map may count from different folders, as when one of them gives the whole path.
      if (`/${file}`.endsWith(`/${path}`) || path.endsWith(`/${file}`)) remembered(alike, path, () => text);
    }
  }
  const [only, another] = alike.values();
  if (!only || another) throw new Unmappable("no source map");
  return only;
}

async function mapsThatMayHold(file: string, url: string, files: Files): Promise<TraceMap[]> {
  const script = await files.loaded(url).catch(() => undefined);
  if (!script?.text.includes(file)) return [];
  const blocks = [...script.text.matchAll(EVALUATED_BLOCK)].filter(([, path = ""]) => path.endsWith(`/${file}`));
  const links = blocks.length ? blocks.map(({ index }) => linkOfModule(script.text, index)) : [script.link];
  return Promise.all(links.flatMap((link) => (link ? files.mapAt(link, url) : [])));
}

/** A map also lists, under a component's name, the code that a loader made of it. */
function componentsIn({ sources, sourcesContent }: TraceMap): { path: string; text: string }[] {
  return sources.flatMap((name, i) => {
    const text = name?.includes(".vue") && sourcesContent?.[i];
    return text && HAS_TEMPLATE.test(text) ? { path: pathOf(name ?? "").replace(/^(\.\.?\/)+/, ""), text } : [];
  });
}

export async function locateTag(file: string, tag: TagPlace, files: Files): Promise<Location> {
  if (isLibrary(file)) return { file, isLibrary: true };
  const source = await componentSource(file, files).catch(() => "");
  return { file, line: lineOfTag(source, tag) };
}
