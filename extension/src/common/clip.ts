// What a copy puts on the clipboard. The page script copies for the keys, and the hook for the page's own scripts.

import type { Clip } from "../wire.gen";
import { own } from "./members";

export function transferOf({ text, html }: Clip): DataTransfer {
  const transfer = new DataTransfer();
  transfer.setData("text/plain", text);
  if (html) transfer.setData("text/html", html);
  return transfer;
}

/**
 * Sends the event, and returns what the page's handler supplied, or else what is selected. There is no clip if nothing
 * is copied. https://w3c.github.io/clipboard-apis/#copy-action
 */
export function copySelection(type: "copy" | "cut", focused?: Element): { clip?: Clip; isPagesOwn: boolean } {
  const clipboardData = new DataTransfer();
  const anchor = getSelection()?.anchorNode;
  const selected = anchor instanceof Element ? anchor : anchor?.parentElement;
  const target = (focused === document.body ? selected : focused) ?? document.documentElement;
  const event = new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true, clipboardData });
  const isPagesOwn = !own(target).dispatchEvent(event);
  const supplied = { text: clipboardData.getData("text/plain"), html: clipboardData.getData("text/html") || undefined };
  const clip = isPagesOwn ? supplied : selectionIn(document.activeElement === focused ? focused : deepFocus());
  return { clip: clip.text || clip.html ? clip : undefined, isPagesOwn };

  /** A handler may have moved the focus to a box that holds what it wants copied. */
  function deepFocus(): Element | undefined {
    const root = focused?.getRootNode() as Partial<DocumentOrShadowRoot> | undefined;
    return root?.activeElement ?? document.activeElement ?? undefined;
  }
}

function selectionIn(focused: Element | undefined): Clip {
  const selection = getSelection();
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    const { type, value, selectionStart, selectionEnd } = focused;
    if (type === "password") return { text: "" };
    if (selectionStart !== selectionEnd) return { text: value.slice(selectionStart ?? 0, selectionEnd ?? 0) };
  }
  if (!selection?.rangeCount) return { text: "" };
  const text = selection.toString().replaceAll("\u00a0", " ");
  return { text, html: selection.getRangeAt(0).collapsed ? undefined : markupOf(selection.getRangeAt(0)) };
}

/** Words from the middle of a bold run or a link are still bold, or a link. */
function markupOf(range: Range): string {
  const inert = document.implementation.createHTMLDocument();
  let content: Node = inert.adoptNode(range.cloneContents());
  const common = range.commonAncestorContainer;
  let around = common instanceof Element ? common : common.parentElement;
  for (; around && getComputedStyle(around).display === "inline"; around = around.parentElement) {
    const wrapper = inert.importNode(around, false);
    wrapper.append(content);
    content = wrapper;
  }
  inert.body.append(content);
  return inert.body.innerHTML;
}
