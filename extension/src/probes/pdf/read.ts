// The text of the PDF that this frame shows, by page. PDF.js only parses: it draws nothing and runs no script of the file's.

import { getDocument, type PDFDocumentProxy, VerbosityLevel } from "pdfjs-dist/legacy/build/pdf.mjs";
// With its worker's code in the same script, PDF.js starts no worker, which the page's origin could not load.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { Fault, isSecretName, squash } from "../../page/kit";
import type { PDFText } from "../../wire.gen";
import { CharacterMaps } from "./characterMaps";
import { fetchFile } from "./file";

/** One call reads for this long. The next goes on from there. */
const READING_MS = 4000;
/** A file that is not shown is not kept, so it gets one longer reading. */
const PARSING_MS = 15_000;

let opening: Promise<PDFDocumentProxy> | undefined;
const pages: string[] = [];

export async function readPdf(): Promise<PDFText> {
  const stopAt = performance.now() + READING_MS;
  opening ??= fetchFile().then(open);
  const file = await opening.catch((error) => {
    opening = undefined;
    throw error;
  });
  return readOn(file, pages, stopAt);
}

/** Reads a file that was fetched, and is not shown. */
export async function parsePdf(base64: string): Promise<PDFText> {
  const stopAt = performance.now() + PARSING_MS;
  const file = await open(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  return readOn(file, [], stopAt).finally(() => file.loadingTask.destroy());
}

async function readOn(file: PDFDocumentProxy, read: string[], stopAt: number): Promise<PDFText> {
  do {
    const index = read.length;
    if (index < file.numPages) read[index] = await textOfPage(file, index + 1);
  } while (read.length < file.numPages && performance.now() < stopAt);
  return { pages: read, total: file.numPages };
}

async function open(data: Uint8Array): Promise<PDFDocumentProxy> {
  const options = { isEvalSupported: false, disableFontFace: true, useWasm: false, useWorkerFetch: false };
  try {
    return await getDocument({ data, ...options, BinaryDataFactory: CharacterMaps, verbosity: VerbosityLevel.ERRORS })
      .promise;
  } catch (error) {
    const isEncrypted = (error as Error).name === "PasswordException";
    throw new Fault(
      "RESTRICTED_PAGE",
      isEncrypted
        ? "this PDF is encrypted, and needs a password. The person can open it after browser_tabs handoff, and browser_screenshot then shows it."
        : "this PDF is damaged, so its text cannot be read. browser_screenshot shows what Chrome makes of it.",
    );
  }
}

/** A damaged page is given as one without text, which the reply names. */
async function textOfPage(file: PDFDocumentProxy, number: number): Promise<string> {
  try {
    const page = await file.getPage(number);
    const { items } = await page.getTextContent();
    const written = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
    const filled = (await page.getAnnotations()).flatMap(fieldLine);
    page.cleanup();
    return [written.trim(), ...filled].join("\n").trim();
  } catch {
    return "";
  }
}

/** What is filled into a form is drawn on the page, but is no part of its text. */
function fieldLine(field: {
  fieldName?: string;
  fieldValue?: unknown;
  password?: boolean;
  hidden?: boolean;
}): string[] {
  const { fieldName, fieldValue, password, hidden } = field;
  if (!fieldName || !fieldValue || fieldValue === "Off" || password || hidden) return [];
  return [squash(`${fieldName}: ${isSecretName(fieldName) ? "[redacted]" : fieldValue}`)];
}
