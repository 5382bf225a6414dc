// Reads a Vue or Svelte file from the source map of the module that Vite made of it.

import type { Location, TagPlace } from "../../wire.gen";
import { type Files, Unmappable } from "./files";
import { isLibrary, viteBase } from "./paths";
import { lineOfTag } from "./tags";

/** Asking for the raw file instead would add a module that nothing accepts, and Vite would reload on every edit. */
export async function componentSource(file: string, files: Files): Promise<string> {
  const base = viteBase();
  if (!base) throw new Unmappable("no source map");
  const url = `${base}@fs/${encodeURI(file.replace(/^\//, ""))}`;
  const { link } = await files.current(url);
  if (!link) throw new Unmappable("no source map");
  const { sources, sourcesContent } = await files.mapAt(link, url);
  return sourcesContent?.[sources.findIndex((source) => source && file.endsWith(source.split("/").at(-1) ?? ""))] ?? "";
}

export async function locateTag(file: string, tag: TagPlace, files: Files): Promise<Location> {
  if (isLibrary(file)) return { file, isLibrary: true };
  const source = await componentSource(file, files).catch(() => "");
  return { file, line: lineOfTag(source, tag) };
}
