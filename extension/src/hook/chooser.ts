// Keeps the OS's file picker shut when a click of the agent's would open it, and remembers whose picker it was.

import { FILES } from "../common/channel";
import { giveFiles } from "../common/files";
import { belongsToAgent } from "../common/tabState";
import type { Delivered } from "../wire.gen";
import { channel, report, tab } from "./context";
import { installed, wrap } from "./patch";

let chooser: HTMLInputElement | undefined;
let files: FileList | undefined;
let isExpected = false;

export function installChooser(): void {
  const onClick = (event: Event) => {
    if (event.defaultPrevented) return;
    const isIntercepted = interceptPicker(event.composedPath()[0]);
    if (isIntercepted) event.preventDefault();
  };
  window.addEventListener("click", onClick, { capture: true, signal: installed });
  // The window hears no click on an input that is in no document, and cannot see one in a closed shadow root.
  wrap(HTMLElement.prototype, "click", (native, _, element) => {
    if (isFileInput(element)) element.addEventListener("click", onClick, { capture: true, once: true });
    return native();
  });
  wrap(HTMLInputElement.prototype, "showPicker", (native, _, input) => (interceptPicker(input) ? undefined : native()));
  wrap(window as Window & { showOpenFilePicker?: unknown }, "showOpenFilePicker", (native, args) => {
    if (!belongsToAgent(tab.state)) return native(...args);
    report({ dialog: { kind: "file picker", message: "", answer: { accept: false }, armed: true } });
    return Promise.reject(new DOMException("The user aborted a request.", "AbortError"));
  });
  channel.node.addEventListener(FILES, (event) => {
    files = (event as DragEvent).dataTransfer?.files;
  });
}

export function expectChooser(isComing: boolean): void {
  if (isComing) chooser = undefined;
  isExpected = isComing;
}

export function fillChooser(): Delivered {
  const delivered = chooser && files ? giveFiles(chooser, files) : {};
  if (delivered.taken) chooser = undefined;
  files = undefined;
  isExpected = false;
  return delivered;
}

function isFileInput(target: unknown): target is HTMLInputElement {
  return target instanceof HTMLInputElement && target.type === "file";
}

function interceptPicker(target: unknown): boolean {
  if (!isFileInput(target) || !belongsToAgent(tab.state)) return false;
  chooser = target;
  if (!isExpected) report({ chooser: true });
  return true;
}
