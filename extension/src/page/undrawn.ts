// Styles with which a box keeps its place in the layout and draws nothing.

import { own } from "../common/members";
import { portOf } from "./clipping";
import { overlap, parentOf, styleOf } from "./dom";

const SHAPE = /^(inset|circle|ellipse|polygon)\((?:evenodd, )?(.*?)(?: (?:at|round) .*)?\)/;
/** A line can be read if this much of its height shows. */
const LEGIBLE_SHARE = 0.6;

/** Whether a box that clips has no room for content, and too little of that shows through its padding to be read. */
export function showsOnlyPadding(box: HTMLElement): boolean {
  const { paddingTop, paddingBottom, paddingLeft, paddingRight } = styleOf(box);
  const fill = (size: number, a: string, b: string) => size - Number.parseFloat(a) - Number.parseFloat(b) < 1;
  const { clientHeight, clientWidth } = own(box);
  if (!fill(clientHeight, paddingTop, paddingBottom) && !fill(clientWidth, paddingLeft, paddingRight)) return false;
  const port = portOf(box);
  const isLegible = (line: DOMRect) => {
    const { width = 0, height = 0 } = overlap(line, port) ?? {};
    return height > line.height * LEGIBLE_SHARE && width > Math.min(line.width * LEGIBLE_SHARE, line.height);
  };
  const content = new Range();
  content.selectNodeContents(box);
  const lines = [...content.getClientRects()];
  // A range does not reach into a shadow root or a slot.
  return lines.length > 0 && !lines.some(isLegible);
}

/** As the back of a card is, until that is flipped. */
export function isTurnedAway(element: Element): boolean {
  if (styleOf(element).backfaceVisibility !== "hidden") return false;
  let turn = turnOf(element);
  for (
    let outer = parentOf(element);
    outer && styleOf(outer).transformStyle === "preserve-3d";
    outer = parentOf(outer)
  ) {
    turn = turnOf(outer).multiply(turn);
  }
  return turn.m33 < 0;
}

function turnOf(element: Element): DOMMatrix {
  const { transform, rotate } = styleOf(element);
  const [, axis, angle] = /^([xy]) (\S+)$/.exec(rotate) ?? [];
  return new DOMMatrix(axis && `rotate${axis}(${angle})`).multiply(new DOMMatrix(transform));
}

/** Whether its clip-path has no area, as that of a menu which is wiped open has while it is shut. */
export function isClippedAway(element: Element, width: number, height: number): boolean {
  const [, shape, lengths = ""] = SHAPE.exec(styleOf(element).clipPath) ?? [];
  if (!shape || lengths.includes("(")) return false;
  const pixels = (length = "", whole: number) => Number.parseFloat(length) * (length.endsWith("%") ? whole / 100 : 1);
  if (shape === "polygon") {
    const corners = lengths.split(", ").map((corner) => corner.split(" "));
    const areInLine = (axis: number, whole: number) => new Set(corners.map((at) => pixels(at[axis], whole))).size === 1;
    return areInLine(0, width) || areInLine(1, height);
  }
  if (shape !== "inset") return lengths.split(" ").some((radius) => Number.parseFloat(radius) === 0);
  const [top, right = top, bottom = top, left = right] = lengths.split(" ");
  return pixels(top, height) + pixels(bottom, height) >= height || pixels(left, width) + pixels(right, width) >= width;
}
