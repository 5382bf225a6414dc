// Keeps the OS's file pickers shut when a click of the agent's would open one, and remembers whose picker it was.

import { giveFiles, mismatchOf } from "../../common/files";
import { belongsToAgent } from "../../common/tabState";
import type { Delivered } from "../../wire.gen";
import { report, tab } from "../context";
import { installed, wrap } from "../patch";
import { filesWithPaths, given, listenForFiles } from "./given";
import { handleOf } from "./handles";

interface PickerOptions {
  multiple?: boolean;
  suggestedName?: string;
  types?: { accept?: Record<string, string | string[]> }[];
}

/** A picker that the page is waiting for. */
interface Chooser {
  fill(): Delivered;
  cancel?(): void;
}

let chooser: Chooser | undefined;
let isExpected = false;

export function installChooser(): void {
  const onClick = (event: Event) => {
    if (event.defaultPrevented) return;
    const isIntercepted = interceptInput(event.composedPath()[0]);
    if (isIntercepted) event.preventDefault();
  };
  window.addEventListener("click", onClick, { capture: true, signal: installed });
  // The window hears no click on an input that is in no document, and cannot see one in a closed shadow root.
  wrap(HTMLElement.prototype, "click", (native, _, element) => {
    if (isFileInput(element)) element.addEventListener("click", onClick, { capture: true, once: true });
    return native();
  });
  wrap(HTMLInputElement.prototype, "showPicker", (native, _, input) => (interceptInput(input) ? undefined : native()));

  const standIn = (name: string, picker: (options: PickerOptions) => Promise<unknown>) =>
    wrap(window as unknown as Record<string, unknown>, name, (native, args) =>
      belongsToAgent(tab.state) ? picker(args[0] ?? {}) : native(...args),
    );
  standIn("showOpenFilePicker", ({ multiple = false }) => awaitHandles({ multiple, webkitdirectory: false }));
  standIn("showDirectoryPicker", async () => (await awaitHandles({ multiple: false, webkitdirectory: true }))[0]);
  standIn("showSaveFilePicker", async (options) => handleOf(new File([], nameToSave(options))));
  installed.addEventListener("abort", () => chooser?.cancel?.());
  listenForFiles();
}

export function expectChooser(isComing: boolean): void {
  if (isComing) replaceChooser(undefined);
  isExpected = isComing;
}

export function fillChooser(): Delivered {
  const delivered = chooser?.fill() ?? {};
  if (delivered.taken) chooser = undefined;
  isExpected = false;
  return delivered;
}

export function fillInput(input: unknown): Delivered {
  if (!isFileInput(input)) return {};
  return giveFiles(input, input.webkitdirectory ? filesWithPaths() : given.files, given.paths);
}

function isFileInput(target: unknown): target is HTMLInputElement {
  return target instanceof HTMLInputElement && target.type === "file";
}

function interceptInput(target: unknown): boolean {
  if (!isFileInput(target) || !belongsToAgent(tab.state)) return false;
  replaceChooser({ fill: () => fillInput(target) });
  return true;
}

function awaitHandles(takes: Pick<HTMLInputElement, "multiple" | "webkitdirectory">): Promise<FileSystemHandle[]> {
  const { promise, resolve, reject } = Promise.withResolvers<FileSystemHandle[]>();
  replaceChooser({
    fill() {
      const mismatch = mismatchOf(takes, given.paths);
      if (!mismatch) resolve(given.top.map(handleOf));
      return mismatch ? { mismatch } : { taken: true };
    },
    cancel: () => reject(new DOMException("The user aborted a request.", "AbortError")),
  });
  return promise;
}

function replaceChooser(next: Chooser | undefined): void {
  chooser?.cancel?.();
  chooser = next;
  if (next && !isExpected) report({ chooser: true });
}

function nameToSave({ suggestedName, types }: PickerOptions): string {
  const [extension = ""] = Object.values(types?.[0]?.accept ?? {}).flat();
  return suggestedName || `download${extension}`;
}
