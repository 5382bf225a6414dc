// Two styles with which a box keeps its place in the layout and draws nothing.

import { parentOf, styleOf } from "./dom";

const SHAPE = /^(inset|circle|ellipse|polygon)\((?:evenodd, )?(.*?)(?: (?:at|round) .*)?\)/;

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
