// A source's name in the project, and whether it is the project's own.

import { isIgnored, originalPositionFor, type TraceMap } from "@jridgewell/trace-mapping";
import { askHook } from "../../page/kit";
import type { Location } from "../../wire.gen";
import { Unmappable } from "./files";

/** Turbopack names a chunk after its folders, and Vite keeps the libraries that it has bundled in deps. */
const LIBRARY =
  /node_modules[/_]|_next_dist_|\/@vite\/|\/@react-refresh|\.vite\/deps\/|\.svelte-kit\/|webpack\/(runtime|bootstrap)|^node:/;

export function isLibrary(path: string): boolean {
  return LIBRARY.test(path);
}

/** The address under which Vite serves the project's root, if Vite serves the page. */
export function viteBase(): string | undefined {
  return askHook("devServer", false)?.viteClient?.replace(/@vite\/client$/, "");
}

/** Line and column count from 1. */
export function originalOf(map: TraceMap, line: number, column: number): Location {
  const found = originalPositionFor(map, { line, column: Math.max(0, column - 1) });
  if (found.source === null) throw new Unmappable("its source map leaves that place out");
  return {
    file: pathOf(found.source),
    line: found.line,
    column: found.column + 1,
    isLibrary: isIgnored(map, found.source) || isLibrary(found.source),
  };
}

/** Absolute where the map says where the file is on disk, and otherwise from the project's or the server's root. */
export function pathOf(source: string): string {
  const root = [viteBase(), `${location.origin}/`].find((base) => base && source.startsWith(base)) ?? "";
  const path = source
    .slice(root.length)
    .replace(/[?#].*/, "")
    .replace(/^webpack(-internal)?:\/\/[^/]*\/(\.\/)?|^turbopack:\/\/\/\[project\]\//, "")
    .replace(/^(file:\/\/|@fs)(\/(?=[A-Za-z]:))?/, "");
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}
