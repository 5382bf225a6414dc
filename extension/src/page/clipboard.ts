// Copy, cut and paste on the agent's own clipboard, which the worker keeps. The person's is never read or written.

import { copySelection, transferOf } from "../common/clip";
import type { Clip } from "../wire.gen";
import { report } from "./connection";
import { focused } from "./dom";
import { editContextOf } from "./editContext";
import { announceEdit, applyEdit, edit, isEditable, isTextField } from "./editing";
import { BUBBLING, fire } from "./events";
import { askHook } from "./hook";

export async function copy(command: "copy" | "cut"): Promise<void> {
  const element = focused();
  const { clip, isPagesOwn } = copySelection(command, element);
  if (clip) report({ copied: clip });
  if (command === "cut" && clip && !isPagesOwn && element && isEditable(element)) await edit("deleteByCut");
}

/** Offers the clip to the page, and answers whether the browser is left to insert it. */
export function offerPaste(clip: Clip): Promise<boolean> {
  askHook("setPastedClip", clip);
  const event = new ClipboardEvent("paste", { ...BUBBLING, clipboardData: transferOf(clip) });
  return fire(focused() ?? document.documentElement, event);
}

export async function paste(clip: Clip): Promise<void> {
  const runsDefault = await offerPaste(clip);
  if (runsDefault) await insertPasted(clip);
}

/** Inserts where the focus is now. An editor with a paste catcher has just moved it there, and collects the result. */
export async function insertPasted(clip: Clip): Promise<void> {
  const element = focused();
  if (!element || !isEditable(element)) return;
  const isRich = !isTextField(element) && !editContextOf(element);
  const content = isRich ? { dataTransfer: transferOf(clip) } : { data: clip.text };
  const runsDefault = await announceEdit(element, { inputType: "insertFromPaste", ...content });
  if (!runsDefault) return;
  const takesMarkup = isRich && (element as HTMLElement).contentEditable !== "plaintext-only";
  if (takesMarkup && clip.html) document.execCommand("insertHTML", false, withoutScripts(clip.html));
  else applyEdit("insertText", clip.text);
}

/** The markup may come from another site. Chrome's own paste drops whatever could run, and insertHTML does not. */
function withoutScripts(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const active = "script, style, link, meta, base, iframe, frame, object, embed, form, template, noscript, svg, math";
  for (const element of body.querySelectorAll(active)) element.remove();
  for (const element of body.querySelectorAll("*")) {
    for (const { name, value } of [...element.attributes]) {
      const runs = name.startsWith("on") || URL.parse(value)?.protocol === "javascript:";
      if (runs) element.removeAttribute(name);
    }
  }
  return body.innerHTML;
}
