// Tells a scan from a page that only has little to say.

import { AnnotationMode, OPS, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";

/** Decoding a scan takes about a second, so PDF.js is told to leave every picture out. */
export const WITHOUT_PICTURES = { maxImageSize: 0 };

/** A picture is drawn as a unit square, so the scale that was set for it tells its area even when it is left out. */
export async function isMostlyPicture(page: PDFPageProxy): Promise<boolean> {
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const scaleOf = ([a = 1, b = 0, c = 0, d = 1]: number[]) => Math.abs(a * d - b * c);
  const saved: number[] = [];
  let area = 1;
  for (const [i, op] of fnArray.entries()) {
    if (op === OPS.save || op === OPS.paintFormXObjectBegin) saved.push(area);
    if (op === OPS.restore || op === OPS.paintFormXObjectEnd) area = saved.pop() ?? 1;
    if (op === OPS.paintFormXObjectBegin) area *= scaleOf(argsArray[i][0] ?? []);
    if (op === OPS.transform) area *= scaleOf(argsArray[i]);
    if (area > ((right - left) * (top - bottom)) / 2) return true;
  }
  return false;
}
