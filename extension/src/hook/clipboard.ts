// Turns the page's copying to the agent's clipboard while the agent is the one using the page.

import { copySelection } from "../common/clip";
import { belongsToAgent } from "../common/tabState";
import type { Clip } from "../wire.gen";
import { report, tab } from "./context";
import { installed, wrap } from "./patch";
import { beginWork, endWork } from "./work";

/** What the agent's clipboard holds, if this origin copied it. */
let readable: Clip | undefined;
/** What this call has pasted here. An editor may ask the clipboard for more than the event gave it. */
let pasted: Clip | undefined;
let isPersonPresent = false;

export function installClipboard(): void {
  const notePerson = (event: Event) => {
    if (event.isTrusted) isPersonPresent = !tab.state?.acting;
  };
  for (const type of ["pointerdown", "keydown"]) {
    window.addEventListener(type, notePerson, { capture: true, signal: installed });
  }
  wrap(Document.prototype, "execCommand", (native, args) => {
    const command = String(args[0]).toLowerCase();
    return isAgents() && (command === "copy" || command === "cut") ? copyCommand(command, native) : native(...args);
  });
  if (!("Clipboard" in window)) return;
  const divert = (name: keyof Clipboard, standIn: (given: never) => Promise<unknown>) =>
    wrap(Clipboard.prototype, name, (native, args) => (isAgents() ? standIn(args[0] as never) : native(...args)));
  divert("writeText", async (text: unknown) => store({ text: String(text) }));
  divert("write", writeItems);
  divert("readText", async () => read().text);
  divert("read", async () => [itemOf(read())]);
}

export function setReadableClip(clip: Clip | undefined): void {
  readable = clip ?? undefined;
}

export function setPastedClip(clip: Clip | undefined): void {
  pasted = clip ?? undefined;
}

/** A woken page believes that it has the focus, so Chrome would let it reach the real clipboard between calls too. */
function isAgents(): boolean {
  const isWoken = !!tab.state?.attached && !isPersonPresent;
  return isWoken || belongsToAgent(tab.state);
}

function store(clip: Clip): void {
  readable = clip;
  pasted = undefined;
  report({ copied: clip });
}

function copyCommand(command: "copy" | "cut", execCommand: (command: string) => unknown): boolean {
  const { clip, isPagesOwn } = copySelection(command, deepestFocus());
  if (clip) store(clip);
  if (clip && command === "cut" && !isPagesOwn) execCommand("delete");
  return true;
}

function deepestFocus(): Element | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element ?? undefined;
}

async function writeItems([item]: ClipboardItem[]): Promise<void> {
  const textOf = async (type: string) => (item?.types.includes(type) ? (await item.getType(type)).text() : undefined);
  const work = beginWork("requests", { ms: 0 });
  try {
    store({ text: (await textOf("text/plain")) ?? "", html: await textOf("text/html") });
  } finally {
    endWork(work);
  }
}

function read(): Clip {
  const clip = pasted ?? readable;
  if (clip) return clip;
  report({ permission: "clipboard-read" });
  throw new DOMException("Read permission denied.", "NotAllowedError");
}

function itemOf({ text, html }: Clip): ClipboardItem {
  return new ClipboardItem(html ? { "text/plain": text, "text/html": html } : { "text/plain": text });
}
