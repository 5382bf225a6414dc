// PDF.js takes every gap between letters for a space. Where letters are spaced out, the spaces that the file draws
// tell the words apart.

import { AnnotationMode, OPS, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { squash } from "../../page/kit";
import type { Piece } from "./lines";

const SPACED_OUT = /(^| )\S \S \S( |$)/;

export async function withLettersJoined(pieces: Piece[], page: PDFPageProxy): Promise<Piece[]> {
  if (!pieces.some(({ str }) => isSparse(str) && SPACED_OUT.test(str))) return pieces;
  const drawn = await drawnText(page).catch(() => "");
  // Some files, such as TeX's, have only gaps between their words.
  if (!drawn.includes(" ")) return pieces;
  const text = squash(drawn);
  return pieces.map((piece) => {
    if (!isSparse(piece.str) || text.includes(piece.str)) return piece;
    const pattern = piece.str.replace(/[^\p{L}\d ]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
    return { ...piece, str: text.match(new RegExp(pattern.replaceAll(" ", " ?"), "u"))?.[0] ?? piece.str };
  });
}

/** Kerning closes some of the gaps, so a few letters may stand together. */
function isSparse(text: string): boolean {
  const words = text.split(" ").length;
  return words > 1 && text.length < 3 * words;
}

/** Each text object ends a line, so that the letters of neighbouring cells stay apart. */
async function drawnText(page: PDFPageProxy): Promise<string> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const texts = fnArray.map((op, i) => {
    if (op !== OPS.showText) return op === OPS.endText ? "\n" : "";
    const glyphs: ({ unicode: string } | number)[] = argsArray[i][0];
    return glyphs.map((glyph) => (typeof glyph === "number" ? "" : glyph.unicode)).join("");
  });
  return texts.join("");
}
