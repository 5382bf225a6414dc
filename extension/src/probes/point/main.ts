// Lets the person pick elements for the agent.

import { boxOf, describe, extend, overlap, toRect, viewportBox } from "../../page/kit";
import type { Pointed, Rect } from "../../wire.gen";
import { Picker } from "./picker";

const MARGIN = 24;

let picker: Picker | undefined;

async function begin(message: string): Promise<Pointed> {
  picker?.end(false);
  picker = new Picker(message);
  const picked = await picker.ended;
  if (!picked) return { isDeclined: true };
  const elements = picked.elements.filter((element) => element.isConnected);
  return { elements: elements.map((element) => describe(element)), note: picked.note, around: around(elements) };
}

function around(elements: Element[]): Rect | undefined {
  const boxes = elements.map(boxOf);
  if (!boxes.length || !boxes.every((box) => overlap(box, viewportBox()))) return undefined;
  const left = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const top = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  const right = Math.max(...boxes.map((box) => box.right)) + MARGIN;
  const bottom = Math.max(...boxes.map((box) => box.bottom)) + MARGIN;
  const shown = overlap(new DOMRect(left, top, right - left, bottom - top), viewportBox());
  return shown && toRect(shown);
}

extend<"point">({ "page.point/begin": begin, "page.point/end": (isSent) => picker?.end(isSent) });
