// Handles for given files, and for a file that the page saves. What is written through one becomes a download, so no
// page ever writes to the files that it was given. https://fs.spec.whatwg.org/

import { type Folder, type Item, isFolder, notFound } from "./tree";

/** A download has begun to read its blob by then. */
const REVOKE_MS = 60_000;

export function handleOf(item: Item): FileSystemHandle {
  const [Native, members] = isFolder(item)
    ? [FileSystemDirectoryHandle, folderMembers(item)]
    : [FileSystemFileHandle, fileMembers(item)];
  const granted = async () => "granted";
  const common = {
    kind: isFolder(item) ? "directory" : "file",
    name: item.name,
    isSameEntry: async (other: unknown) => other === handle,
    queryPermission: granted,
    requestPermission: granted,
  };
  // Members that are inherited do not keep the page from storing the handle.
  const prototype = Object.create(Native.prototype, Object.getOwnPropertyDescriptors({ ...common, ...members }));
  const handle: FileSystemHandle = Object.create(prototype);
  return handle;
}

function fileMembers(given: File): object {
  let file = given;
  const save = (content: Blob) => {
    file = new File([content], given.name, { type: given.type });
    download(file);
  };
  return {
    getFile: async () => file,
    createWritable: async (options?: FileSystemCreateWritableOptions) =>
      writableOf(options?.keepExistingData ? file : new Blob(), save),
  };
}

function folderMembers({ children }: Folder): object {
  const get = (wantsFolder: boolean) => async (name: string) => {
    const child = children.find((item) => item.name === name && isFolder(item) === wantsFolder);
    if (!child) throw notFound();
    return handleOf(child);
  };
  const listing = (describe: (item: Item) => unknown) =>
    async function* () {
      yield* children.map(describe);
    };
  const entries = listing((item) => [item.name, handleOf(item)]);
  return {
    getFileHandle: get(false),
    getDirectoryHandle: get(true),
    keys: listing((item) => item.name),
    values: listing(handleOf),
    entries,
    [Symbol.asyncIterator]: entries,
  };
}

function writableOf(initial: Blob, onClose: (content: Blob) => void): WritableStream {
  let content = initial;
  let cursor = 0;
  const resized = (size: number) =>
    new Blob([content.slice(0, size), new Uint8Array(Math.max(0, size - content.size))]);
  const apply = (chunk: FileSystemWriteChunkType) => {
    const isCommand = typeof chunk === "object" && "type" in chunk && !(chunk instanceof Blob);
    const { type, data, position, size } = isCommand ? chunk : ({ type: "write", data: chunk } as WriteParams);
    cursor = position ?? cursor;
    if (type === "truncate") {
      content = resized(size ?? 0);
      cursor = Math.min(cursor, content.size);
    } else if (type === "write") {
      const written = new Blob([data ?? ""]);
      content = new Blob([resized(cursor), written, content.slice(cursor + written.size)]);
      cursor += written.size;
    }
  };
  const stream = new WritableStream({ write: apply, close: () => onClose(content) });
  return Object.assign(stream, {
    write: async (chunk: FileSystemWriteChunkType) => apply(chunk),
    seek: async (position: number) => apply({ type: "seek", position }),
    truncate: async (size: number) => apply({ type: "truncate", size }),
  });
}

function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}
