import type { Delivered, Mismatch } from "../wire.gen";

/** Why a picker would not let these paths be chosen. A path with a slash is that of a file in a folder. */
export function mismatchOf(
  { multiple, webkitdirectory }: Pick<HTMLInputElement, "multiple" | "webkitdirectory">,
  paths: string[],
): Mismatch | undefined {
  const inFolders = paths.filter((path) => path.includes("/"));
  const folders = new Set(inFolders.map((path) => path.split("/")[0]));
  if (webkitdirectory) return folders.size === 1 && inFolders.length === paths.length ? undefined : "needsFolder";
  if (folders.size) return "needsFiles";
  return paths.length > 1 && !multiple ? "needsOneFile" : undefined;
}

/** Does what the OS's picker would, without it. */
export function giveFiles(input: HTMLInputElement, files: File[], paths: string[]): Delivered {
  const mismatch = mismatchOf(input, paths);
  if (mismatch) return { mismatch };
  const isAccepted = files.every((file) => accepts(input.accept, file));
  input.files = transferOfFiles(files).files;
  input.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  input.dispatchEvent(new Event("change", { bubbles: true }));
  return { taken: true, accept: isAccepted ? undefined : input.accept };
}

export function transferOfFiles(files: File[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

/** https://html.spec.whatwg.org/multipage/input.html#attr-input-accept */
function accepts(accept: string, { name, type }: File): boolean {
  const patterns = accept
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const matches = (pattern: string) =>
    pattern.startsWith(".") ? name.toLowerCase().endsWith(pattern) : type.startsWith(pattern.replace(/\*(\/\*)?$/, ""));
  return !patterns.length || patterns.some(matches);
}
