// The files that an upload gives the page, in their folders.

export interface Folder {
  name: string;
  children: Item[];
}

export type Item = File | Folder;

export function isFolder(item: Item): item is Folder {
  return "children" in item;
}

/** Returns what lies at the top. Each path ends in the name of the file at the same index. */
export function treeOf(files: File[], paths: string[]): Item[] {
  const top: Item[] = [];
  for (const [i, file] of files.entries()) {
    let siblings = top;
    for (const name of (paths[i] ?? "").split("/").slice(0, -1)) {
      const known = siblings.filter(isFolder).find((folder) => folder.name === name);
      const folder = known ?? { name, children: [] };
      if (!known) siblings.push(folder);
      siblings = folder.children;
    }
    siblings.push(file);
  }
  return top;
}

export function notFound(): DOMException {
  return new DOMException("A requested file or directory could not be found.", "NotFoundError");
}
