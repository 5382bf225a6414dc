// Makes the files of an upload readable in the ways that Chrome offers only for files on disk: by their relative
// paths, as entries and as handles.

import { FILES } from "../../common/channel";
import { channel } from "../context";
import { once, wrap, wrapGetter } from "../patch";
import { entryOf } from "./entries";
import { handleOf } from "./handles";
import { type Item, treeOf } from "./tree";

/** The last upload's files, with the path of each. */
export const given = { files: [] as File[], paths: [] as string[], top: [] as Item[] };

/** Files of a folder input. Each has its path for a name, since that is what a form sends. */
const pathNamed = new WeakSet<File>();

const install = once(() => {
  const nameOf = Object.getOwnPropertyDescriptor(File.prototype, "name")?.get;
  wrapGetter(File.prototype, "webkitRelativePath", (native, _, file) =>
    pathNamed.has(file) ? nameOf?.call(file) : native(),
  );
  wrapGetter(File.prototype, "name", (native, _, file) => {
    const name = native() as string;
    return pathNamed.has(file) ? name.slice(name.lastIndexOf("/") + 1) : name;
  });
  const droppedAs = (item: DataTransferItem) => given.top.find(({ name }) => name === item.getAsFile()?.name);
  wrap(DataTransferItem.prototype, "webkitGetAsEntry", (native, _, item) => {
    const dropped = droppedAs(item);
    return native() ?? (dropped ? entryOf(dropped) : null);
  });
  wrap(
    DataTransferItem.prototype as DataTransferItem & { getAsFileSystemHandle?: unknown },
    "getAsFileSystemHandle",
    (native, _, item) => {
      const dropped = window.event?.isTrusted ? undefined : droppedAs(item);
      return dropped ? Promise.resolve(handleOf(dropped)) : native();
    },
  );
});

export function listenForFiles(): void {
  channel.node.addEventListener(FILES, (event) => {
    given.files = [...((event as DragEvent).dataTransfer?.files ?? [])];
  });
}

/** Comes after the files themselves. */
export function setFilePaths(paths: string[]): void {
  install();
  given.paths = paths;
  given.top = treeOf(given.files, paths);
}

/** The given files as a folder input holds them. */
export function filesWithPaths(): File[] {
  return given.files.map((file, i) => {
    const copy = new File([file], given.paths[i] ?? file.name, { type: file.type, lastModified: file.lastModified });
    pathNamed.add(copy);
    return copy;
  });
}
