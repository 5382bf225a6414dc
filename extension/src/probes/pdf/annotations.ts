// What is filled into a form, or written on a page afterwards, is no part of the page's own text.

import { isSecretName, squash } from "../../page/kit";

/** The flags Hidden and NoView. */
const UNSEEN = 2 | 32;

interface Annotation {
  annotationFlags?: number;
  subtype?: string;
  fieldName?: string;
  fieldValue?: unknown;
  password?: boolean;
  hidden?: boolean;
  /** The lines that it draws. */
  textContent?: string[];
  contentsObj?: { str: string };
}

export function annotationLine(annotation: Annotation): string[] {
  const { subtype, annotationFlags = 0, textContent, contentsObj } = annotation;
  if (subtype === "Widget") return fieldLine(annotation);
  // A popup repeats its parent's note, and a link's only describes it.
  if (subtype === "Popup" || subtype === "Link" || annotationFlags & UNSEEN) return [];
  const note = squash(textContent?.join(" ") || contentsObj?.str || "");
  return note ? [`Note: ${note}`] : [];
}

function fieldLine({ fieldName, fieldValue, password, hidden }: Annotation): string[] {
  if (!fieldName || !fieldValue || fieldValue === "Off" || password || hidden) return [];
  return [squash(`${fieldName}: ${isSecretName(fieldName) ? "[redacted]" : fieldValue}`)];
}
