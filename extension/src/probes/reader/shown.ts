// A copy of what is drawn, with shadow trees and slots flattened.

import {
  areasOf,
  EDITOR_LINES,
  escapingFrom,
  hidesItsContent,
  holdsSink,
  inLayoutOrder,
  isEditor,
  isIconFont,
  isSecret,
  isSink,
  isStruck,
  matches,
  nameOf,
  own,
  type Part,
  partsOf,
  Seams,
  scrollingOf,
  sightOf,
  styleOf,
  traverse,
  withoutGlyphs,
  writtenText,
} from "../../page/kit";
import { type Flow, flowOf, isPhrasing, placingOf } from "./flow";
import { copyAddress, noteWordlessLink } from "./links";
import { noteNumbering, numberItems } from "./lists";
import { iconNameOf, tickOf } from "./marks";
import { shorten } from "./source";
import { markSpacing } from "./spacing";
import { addWordless, arrangeTables, noteCell, tagInTable, valueInCell } from "./tables";

/** Only the tags that mean something are kept, so that what CSS made a block is read as one. */
const PLAIN = new Set(
  "div span slot body html label button iframe form script noscript svg text title del s strike".split(" "),
);
const COPIED = ["class", "id", "role", "alt", "start", "aria-rowindex", "aria-colindex"];
/** The libraries recurse, so what lies deeper than this follows its parent instead. */
const MAX_DEPTH = 120;
/** Markdown indents each list further. */
const MAX_LISTS = 6;

/** The class of a block that holds what is written in a field or an editor. */
export const WRITTEN = "offstage-written";

interface Level {
  element: Element;
  parts: Part[];
  copy: HTMLElement;
  depth: number;
  lists: number;
  flow?: Flow;
  withText: boolean;
  keepsLines: boolean;
  keepsSpaces?: boolean;
  /** Text that is only white space is not drawn here, whatever the style. */
  dropsBlanks?: boolean;
  inEditor?: boolean;
  isCell?: boolean;
  inCell?: boolean;
  /** Its text runs on from that of its neighbours. */
  isInLine: boolean;
  /** It is set apart from its neighbours in the line. */
  isWord: boolean;
  /** It is a block that lies too deep to have a copy of its own. */
  endsLine?: boolean;
}

export function copyShown(root: Element, into: Document): HTMLElement {
  const copy = into.createElement("div");
  const flags = { withText: false, keepsLines: false, isWord: false, isInLine: false };
  const top: Level = { element: root, parts: [root], copy, depth: 0, lists: 0, ...flags };
  const seams = new Seams();
  const kept = new Set<Node>();
  traverse(top, {
    enter(element, outer) {
      const level = enter(element, outer, element === root);
      if (level && !level.isInLine) seams.break();
      if (level?.inEditor && !level.inCell && level.copy instanceof HTMLBRElement) kept.add(level.copy);
      return level;
    },
    text(text, level) {
      if (!level.withText) return;
      const joined = seams.before(text, level.element) + text;
      copyText(withoutGlyphs(joined), level, kept);
    },
    leave({ element, copy, isCell, isWord, isInLine, endsLine, withText }, outer) {
      if (element instanceof HTMLAnchorElement) noteWordlessLink(copy, element, withText);
      if (isCell) addWordless(copy, element);
      if (!isInLine) seams.break();
      if (isWord) outer.copy.append(" ");
      if (endsLine) endLine(outer.copy);
    },
  });
  arrangeTables(copy);
  numberItems(copy);
  markSpacing(copy, kept);
  return copy;
}

/** Adds the nodes whose white space counts to kept. */
function copyText(text: string, level: Level, kept: Set<Node>): void {
  const { copy, keepsLines, keepsSpaces, dropsBlanks, inEditor, inCell } = level;
  const isDrawn = !inCell && !(dropsBlanks && !text.trim());
  // An editor whose style collapses spaces indents with no-break spaces.
  const hasHardSpaces = inEditor && text.includes("\u00a0");
  for (const [i, line] of (keepsLines ? text.split("\n") : [text]).entries()) {
    const lineBreak = i ? copy.appendChild(copy.ownerDocument.createElement("br")) : undefined;
    const spaced = hasHardSpaces && !keepsSpaces ? line.replace(/[ \t\n]+/g, " ") : line;
    const node = copy.ownerDocument.createTextNode(hasHardSpaces ? spaced.replaceAll("\u00a0", " ") : line);
    copy.append(node);
    if (isDrawn && lineBreak) kept.add(lineBreak);
    if (isDrawn && (keepsSpaces || hasHardSpaces)) kept.add(node);
  }
}

function enter(element: Element, outer: Level, isRoot: boolean): Level | undefined {
  const self = own(element);
  const tag = self.localName;
  const sight = sightOf(element, tag, false);
  // A styled checkbox is often transparent, and lies over its picture. Outside a list or a table, it may only work a menu.
  const isTold = sight === "shown" || (sight === "faded" && (outer.inCell || outer.lists > 0));
  const tick = isTold && !(isRoot && tag === "input") ? tickOf(element) : "";
  const value = (tag !== "li" && tick) || (isTold && outer.inCell ? valueInCell(element) : "");
  if (value) outer.copy.append(` ${value} `);
  if (tick && tag === "input") return undefined;
  if (sight === "absent" || (!isRoot && (sight === "faded" || isGutter(element)))) return undefined;
  const into = outer.copy.ownerDocument;
  const written = sight === "hidden" ? undefined : writtenIn(element, tag, isRoot);
  if (written !== undefined) {
    if (written.trim())
      outer.copy.append(Object.assign(into.createElement("pre"), { textContent: written, className: WRITTEN }));
    return undefined;
  }

  const style = styleOf(element);
  const { display } = style;
  const placing = placingOf(tag, style, outer.flow);
  const [isBlock, isWord] = [placing === "block", placing === "word"];
  const lists = outer.lists + Number(tag === "ul" || tag === "ol");
  const isPlain = PLAIN.has(tag) || !/^[a-z\d]+$/.test(tag) || (lists > MAX_LISTS && /^(ul|ol|li)$/.test(tag));
  const keepsSpaces = /^(preserve|break-spaces)$/.test(style.whiteSpaceCollapse);
  // An editor that is only for reading has the attribute too.
  const inEditor = isRoot
    ? !!self.closest("[contenteditable]")
    : outer.inEditor || self.hasAttribute("contenteditable");
  const isCodeBlock = inEditor && keepsSpaces && !outer.inCell && isMonospace(element) && !outer.copy.closest("pre");
  const blockTag = isCodeBlock ? "pre" : "div";
  const copy = into.createElement(tagInTable(element) ?? (isPlain ? (isBlock ? blockTag : "span") : tag));
  for (const name of self.hasAttributes() ? COPIED : []) {
    if (self.hasAttribute(name)) copy.setAttribute(name, self.getAttribute(name) ?? "");
  }
  // An editor's task is a list item that is itself the checkbox.
  if (tick && tag === "li") copy.append(`${tick} `);
  const icon = sight === "shown" ? iconNameOf(element, !!outer.inCell) : "";
  if (icon) outer.copy.append(` ${icon} `);
  const isCell = copy instanceof HTMLTableCellElement;
  if (isCell) noteCell(copy, element);
  if (element instanceof HTMLAnchorElement) copyAddress(element, copy);
  noteNumbering(copy, element);
  if (sight === "hidden") copy.removeAttribute("alt");
  else if (element instanceof HTMLImageElement && element.alt)
    copy.setAttribute("src", shorten(element.src || element.currentSrc));

  if (isWord) outer.copy.append(" ");
  const isTooDeep = outer.depth >= MAX_DEPTH;
  const needsBlock = isBlock && isPhrasing(tag) && !outer.copy.closest("pre");
  if (!isTooDeep) (needsBlock ? outer.copy.appendChild(into.createElement("div")) : outer.copy).append(copy);
  else if (isBlock) endLine(outer.copy);
  if (element instanceof HTMLImageElement && sight !== "hidden") copyAreas(element, outer.copy);
  let parts = display !== "inline" && hidesItsContent(style) ? [] : partsOf(element, tag);
  if (!isRoot && scrollingOf(element, style, tag) === "collapsed" && !holdsSink(element)) parts = escapingFrom(element);
  const holder = isStruck(element, tag, parts) ? copy.appendChild(into.createElement("del")) : copy;
  return {
    element,
    parts: inLayoutOrder(parts, style),
    copy: isTooDeep ? outer.copy : holder,
    depth: outer.depth + 1,
    lists,
    flow: display === "contents" ? outer.flow : flowOf(style),
    withText: sight !== "hidden" && !(self.ariaHidden === "true" && isIconFont(style)),
    keepsLines: style.whiteSpaceCollapse !== "collapse" && !copy.closest("pre"),
    keepsSpaces,
    dropsBlanks: keepsSpaces && /flex|grid|table/.test(display),
    inEditor,
    isCell,
    inCell: isCell || outer.inCell,
    isInLine: !isBlock && !isWord && tag !== "br",
    isWord,
    endsLine: isTooDeep && isBlock,
  };
}

/** The links of an image map follow their image. */
function copyAreas(image: HTMLImageElement, into: HTMLElement): void {
  for (const area of areasOf(image)) {
    const link = Object.assign(into.ownerDocument.createElement("a"), { textContent: nameOf(area, "link") });
    copyAddress(area, link);
    into.append(" ", link, " ");
  }
}

function endLine(copy: HTMLElement): void {
  if (copy.lastChild instanceof Text) copy.append(copy.ownerDocument.createElement("br"));
}

function isMonospace(element: Element): boolean {
  return /mono/i.test(styleOf(element).fontFamily);
}

/** An editor's line numbers would come all together, before its text. */
function isGutter(element: Element): boolean {
  const self = own(element);
  return (
    self.ariaHidden === "true" && /gutter|margin/.test(self.className) && /^[\d\s\p{S}\p{P}]*$/u.test(self.textContent)
  );
}

/** The text of a field or of an editor of plain text, whose lines and spaces count. */
function writtenIn(element: Element, tag: string, isRoot: boolean): string | undefined {
  if (tag === "textarea" && isSink(element)) return "";
  if (tag === "textarea" || (tag === "input" && isRoot)) {
    if (!isSecret(element) && !matches(element, "[type=hidden]")) return (element as HTMLTextAreaElement).value;
    return isRoot ? "[redacted]" : "";
  }
  const isCode =
    matches(element, `${EDITOR_LINES}, [contenteditable="plaintext-only"]`) ||
    (isEditor(element, tag) && isMonospace(element));
  return isCode ? writtenText(element).trimEnd() : undefined;
}
