// The text that an element shows. innerText would stop at shadow roots, leave out generated text, and be empty for
// whatever content-visibility has skipped.

import { own } from "../common/members";
import { matches, squash, styleOf } from "./dom";
import { isNeverDrawn, type Part, partsOf, traverse, writtenPartsOf } from "./parts";
import { Seams, withoutStrikes } from "./seams";
import { escapingFrom, isStowed } from "./stowed";
import { hidesItsContent, keepsItsSpaces, scrollingOf } from "./traits";

const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;

export interface TextOptions {
  withGenerated?: boolean;
  /** What is transparent cannot be read, but it can be a target: many controls show only under the pointer. */
  withTransparent?: boolean;
  /** Hears each element's text, innermost first, and says whether to go on to those around it. */
  visit?(element: Element, text: string): boolean;
}

interface Level {
  element: Element;
  parts: Part[];
  text: string;
  isVisible: boolean;
  isInLine: boolean;
  isVisited: boolean;
}

export function shownText(element: Element, withGenerated = false): string {
  return squash(textOf(element, { withGenerated }));
}

export function textOf(root: Element, { withGenerated, withTransparent, visit }: TextOptions): string {
  const top: Level = { element: root, parts: [root], text: "", isVisible: true, isInLine: true, isVisited: false };
  const seams = new Seams();
  traverse(top, {
    enter(element) {
      const tag = own(element).localName;
      const style = styleOf(element);
      const { display } = style;
      if (display === "none" || isNeverDrawn(element, tag)) return undefined;
      const isBox = display !== "inline" && display !== "contents";
      if (!withTransparent && (style.opacity === "0" || (isBox && isStowed(element)))) return undefined;
      let parts = isBox && hidesItsContent(style) ? [] : drawnParts(element, tag, withGenerated);
      if (!withTransparent && isBox && scrollingOf(element, style, tag) === "collapsed") parts = escapingFrom(element);
      const isInLine = isBox ? keepsItsSpaces(display, style) : tag !== "br";
      if (!isInLine) seams.break();
      return { element, parts, text: "", isVisible: style.visibility === "visible", isInLine, isVisited: !!visit };
    },
    text(text, level) {
      if (level.isVisible) level.text += seams.before(text, level.element) + text;
    },
    leave({ element, text, isInLine, isVisited }, outer) {
      const goesOn = isVisited && visit?.(element, text);
      if (!goesOn) outer.isVisited = false;
      if (!isInLine) seams.break();
      outer.text += isInLine ? text : ` ${text} `;
    },
  });
  return top.text;
}

function drawnParts(element: Element, tag: string, withGenerated: boolean | undefined): Part[] {
  if (tag === "select") return [...(element as HTMLSelectElement).options];
  const isButton = tag === "input" && matches(element, "[type=button], [type=submit], [type=reset]");
  if (isButton) return [(element as HTMLInputElement).value];
  return withGenerated ? partsOf(element, tag) : writtenPartsOf(element, tag);
}

/** A hint, or a handle that an editor draws among its text. */
export function isPlaceholder(element: Element): boolean {
  return matches(element, '[contenteditable="false"]') && styleOf(element).pointerEvents === "none";
}

/** A picture that stands for an emoji is a part of the text. */
export function emojiOf(image: Element): string[] {
  const alt = image.getAttribute("alt") ?? "";
  return /^\p{RGI_Emoji}$/v.test(alt) ? [alt] : [];
}

/** What is written in an editor: a line for each block, with the spaces that its style keeps. */
export function writtenText(editor: Element): string {
  const lines: string[] = [];
  let line = "";
  const endLine = () => {
    lines.push(line);
    line = "";
  };
  const endBlock = () => line && endLine();
  traverse(
    { parts: [editor] as Part[], element: editor, isBlock: false, spaces: "", firstLine: 0 },
    {
      enter(element) {
        const tag = own(element).localName;
        const { display, visibility, whiteSpaceCollapse } = styleOf(element);
        if (display === "none" || visibility !== "visible" || isNeverDrawn(element, tag)) return undefined;
        if (element !== editor && isPlaceholder(element)) return undefined;
        const isBlock = !/^(inline|contents|table-cell)/.test(display);
        if (tag === "br") endLine();
        else if (isBlock) endBlock();
        else if (display === "table-cell" && line) line += "\t";
        return {
          parts: tag === "img" ? emojiOf(element) : writtenPartsOf(element, tag),
          element,
          isBlock,
          spaces: whiteSpaceCollapse,
          firstLine: lines.length,
        };
      },
      text(text, { spaces }) {
        const kept = spaces === "collapse" ? text.replace(/[ \t\n]+/g, " ") : text;
        line += spaces === "collapse" && (!line || line.endsWith(" ")) ? kept.replace(/^ /, "") : kept;
      },
      leave({ element, isBlock, firstLine }) {
        // Editors that place their lines draw an empty one as a box with nothing in it.
        const isEmptyLine =
          isBlock && lines.length === firstLine && own(element).parentNode === editor && own(element).clientHeight > 0;
        if (isEmptyLine) endLine();
        else if (isBlock) endBlock();
      },
    },
  );
  endBlock();
  return lines
    .join("\n")
    .replace(/[\u200b\ufeff]/g, "")
    .replaceAll("\u00a0", " ");
}

/**
 * Returns the index at which the text ends, or -1. Only whole words match: "Saved" is not in "Unsaved", nor "Item 1" in
 * "Item 10". Text in a script without spaces matches anywhere.
 */
export function textEnd(within: string, text: string, from = 0): number {
  const [shown, sought] = [withoutStrikes(within).toLowerCase(), normalise(text)];
  const isJoined = (a = "", b = "") => WORD_CHARACTER.test(a) && WORD_CHARACTER.test(b);
  for (let at = shown.indexOf(sought, from); at >= 0; at = shown.indexOf(sought, at + 1)) {
    const end = at + sought.length;
    if (!isJoined(shown[at - 1], sought[0]) && !isJoined(sought.at(-1), shown[end])) return end;
  }
  return -1;
}

/** A text may be sought as a snapshot gave it, with the marks around what is struck out. */
export function normalise(text: string): string {
  return withoutStrikes(squash(text)).toLowerCase();
}
