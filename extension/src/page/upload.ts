// Files for a page: to an input, to the picker that it tried to open, or dropped on it.

import { FILES } from "../common/channel";
import { giveFiles, transferOfFiles } from "../common/files";
import type { Delivered, Delivery, Piece } from "../wire.gen";
import { allElements, elementAt, matches } from "./dom";
import { Drag } from "./drag";
import { BUBBLING } from "./events";
import { askHook, askHookAbout, hookChannel } from "./hook";
import { elementOf } from "./refs";

let staged: { name?: string; type: string; modified?: number; parts: Uint8Array<ArrayBuffer>[] }[] = [];

export function beginUpload(ref: number): boolean {
  staged = [];
  if (!ref) return false;
  if (inputOf(elementOf(ref))) return true;
  askHook("expectChooser", true);
  return false;
}

export function stage({ index, name, type, modified, bytes }: Piece): void {
  const binary = atob(bytes);
  const part = new Uint8Array(binary.length);
  for (let i = 0; i < part.length; i++) part[i] = binary.charCodeAt(i);
  staged[index] ??= { name, type, modified, parts: [] };
  staged[index].parts.push(part);
}

export async function deliver(delivery: Delivery): Promise<Delivered> {
  const named = staged.flatMap(({ name, ...item }) => (name ? { path: name, ...item } : []));
  const files = named.map(
    ({ path, parts, type, modified }) => new File(parts, path.replace(/.*\//, ""), { type, lastModified: modified }),
  );
  const delivered = await send(
    delivery,
    files,
    named.map(({ path }) => path),
  );
  if (delivered.taken) {
    staged = [];
    askHook("expectChooser", false);
  }
  return delivered;
}

async function send({ route, ref = 0, point }: Delivery, files: File[], paths: string[]): Promise<Delivered> {
  const input = route === "input" ? inputOf(elementOf(ref)) : undefined;
  if (route === "input" && !input?.webkitdirectory) return input ? giveFiles(input, files, paths) : {};
  // Only the hook can give a file its path, or make an entry or a handle for it.
  hookChannel().node.dispatchEvent(new DragEvent(FILES, { dataTransfer: transferOfFiles(files) }));
  askHook("setFilePaths", paths);
  if (input) return askHookAbout(input, "fillInput") ?? {};
  if (route === "chooser") return askHook("fillChooser", undefined) ?? {};

  // A dropped folder stands in the list as an empty file.
  const folders = new Set(paths.flatMap((path) => /^([^/]+)\//.exec(path)?.[1] ?? []));
  const loose = files.filter((_, i) => !paths[i]?.includes("/"));
  const dataTransfer = transferOfFiles([...[...folders].map((name) => new File([], name)), ...loose]);
  for (const { name, type, parts } of staged) if (!name) dataTransfer.setData(type, await new Blob(parts).text());
  const init = { ...BUBBLING, clientX: point.x, clientY: point.y, view: window };
  const drag = new Drag(dataTransfer);
  await drag.over(elementAt(point) ?? elementOf(ref), init);
  const taken = drag.wouldDrop;
  await drag.drop(init);
  return { taken };
}

/** The element itself, the one that it labels, or the only one inside it. */
function inputOf(element: Element): HTMLInputElement | undefined {
  const candidates = [(element instanceof HTMLLabelElement && element.control) || element, ...allElements(element)];
  const inputs = new Set(candidates.filter((candidate) => matches(candidate, "input[type=file]:enabled")));
  return inputs.size === 1 ? ([...inputs][0] as HTMLInputElement) : undefined;
}
