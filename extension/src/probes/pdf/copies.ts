// A shadow, an outline or a false bold draws the same text again, nearly in the same place.

import type { Piece } from "./lines";

/** A copy lies within this many ems of its text. */
const REACH = 0.4;

/** Keeps the piece that is drawn last, which is on top. */
export function withoutCopies(pieces: Piece[]): Piece[] {
  const later = new Map<string, Piece[]>();
  const kept = pieces.toReversed().filter((piece) => {
    if (!piece.str.trim()) return true;
    const alike = later.get(piece.str) ?? [];
    if (alike.some((other) => liesUnder(piece, other))) return false;
    alike.push(piece);
    later.set(piece.str, alike);
    return true;
  });
  return kept.reverse();
}

/** A narrow letter that is only doubled, as in "ll", lies a whole width away. */
function liesUnder({ transform, width }: Piece, top: Piece): boolean {
  const [, , c = 0, d = 0, x = 0, y = 0] = transform;
  const [, , , , topX = 0, topY = 0] = top.transform;
  return Math.hypot(x - topX, y - topY) < Math.min(REACH * Math.hypot(c, d), 0.8 * width);
}
