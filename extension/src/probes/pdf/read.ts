// The text of the PDF that this frame shows, by page. PDF.js only parses: it draws nothing and runs no script of the file's.

import { getDocument, type PDFDocumentProxy, VerbosityLevel } from "pdfjs-dist/legacy/build/pdf.mjs";
// With its worker's code in the same script, PDF.js starts no worker, which the page's origin could not load.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { Fault } from "../../page/kit";
import type { PDFText } from "../../wire.gen";
import { annotationLine } from "./annotations";
import { CharacterMaps } from "./characterMaps";
import { withoutCopies } from "./copies";
import { fetchFile } from "./file";
import { laidOut } from "./layout";
import { withLettersJoined } from "./letterSpacing";
import { isMostlyPicture, WITHOUT_PICTURES } from "./pictures";

/** One call reads for this long. The next goes on from there. */
const READING_MS = 4000;
/** A file that is not shown is not kept, so it gets one longer reading. */
const PARSING_MS = 15_000;
/** A scanner or a registry stamps fewer characters than this on a page. A scan with more has been recognised. */
const MAX_STAMP = 200;

interface Page {
  text: string;
  isPicture: boolean;
}

let opening: Promise<PDFDocumentProxy> | undefined;
const pages: Page[] = [];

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

async function readOn(file: PDFDocumentProxy, read: Page[], stopAt: number): Promise<PDFText> {
  do {
    const index = read.length;
    if (index < file.numPages) read[index] = await readPage(file, index + 1);
  } while (read.length < file.numPages && performance.now() < stopAt);
  const pictures = read.flatMap(({ isPicture }, index) => (isPicture ? index + 1 : []));
  return { pages: read.map(({ text }) => text), pictures, total: file.numPages };
}

async function open(data: Uint8Array): Promise<PDFDocumentProxy> {
  const options = {
    isEvalSupported: false,
    disableFontFace: true,
    useWasm: false,
    useWorkerFetch: false,
    ...WITHOUT_PICTURES,
  };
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
async function readPage(file: PDFDocumentProxy, number: number): Promise<Page> {
  try {
    const page = await file.getPage(number);
    const { items } = await page.getTextContent();
    const pieces = withoutCopies(items.filter((item) => "str" in item));
    const written = laidOut(await withLettersJoined(pieces, page));
    const text = [written, ...(await page.getAnnotations()).flatMap(annotationLine)].filter(Boolean).join("\n");
    const isPicture = !!text && written.length < MAX_STAMP && (await isMostlyPicture(page).catch(() => false));
    page.cleanup();
    return { text, isPicture };
  } catch {
    return { text: "", isPicture: false };
  }
}
