// Entries for given files. Chrome makes them only for files on disk. https://wicg.github.io/entries-api/

import { type Folder, type Item, isFolder, notFound } from "./tree";

type Callback<Value> = ((value: Value) => void) | undefined;

export function entryOf(item: Item, parentPath = ""): object {
  const fullPath = `${parentPath}/${item.name}`;
  const common = { name: item.name, fullPath, isFile: !isFolder(item), isDirectory: isFolder(item) };
  if (isFolder(item)) return { ...common, ...folderMethods(item, fullPath) };
  return { ...common, file: (done: Callback<File>) => answer(done, item) };
}

function folderMethods(folder: Folder, fullPath: string): object {
  const get = (name: string, _: unknown, done: Callback<object>, fail: Callback<DOMException>) => {
    const child = folder.children.find((item) => item.name === name);
    return child ? answer(done, entryOf(child, fullPath)) : answer(fail, notFound());
  };
  const createReader = () => {
    // A reader is read until it gives nothing.
    const unread = folder.children.map((child) => entryOf(child, fullPath));
    return { readEntries: (done: Callback<object[]>) => answer(done, unread.splice(0)) };
  };
  return { getFile: get, getDirectory: get, createReader };
}

function answer<Value>(callback: Callback<Value>, value: Value): void {
  queueMicrotask(() => callback?.(value));
}
