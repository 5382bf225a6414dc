// An element's text as a person would type it, line by line, with the place of each character in the DOM. innerText
// would double the breaks between paragraphs, and count the <br> that only keeps an empty line open.

import { own } from "../common/members";
import { childrenOf, styleOf } from "./dom";
import { isPlaceholder } from "./text";

/** Editors put these characters, which have no width, where the caret needs something to stand on. */
const DRAWN_RUN = /[^\u200b\u2060\ufeff]+/g;
/** Where spaces collapse, one that follows another is not drawn either. */
const COLLAPSED_RUN = /(?:[^\u200b\u2060\ufeff \n]+|(?<![ \n])[ \n])+/g;

interface Piece {
  node: Text;
  /** Where it begins in its node, and in the whole text. */
  offset: number;
  start: number;
  length: number;
}

export class TextMap {
  text = "";
  private readonly pieces: Piece[] = [];
  private lines = 0;
  private isLineOpen = false;

  constructor(root: Element) {
    this.visitChildren(root);
  }

  /** The range of the characters from start up to end, of which there is at least one. */
  rangeOf(start: number, end: number): Range | undefined {
    const first = this.pieces.find((piece) => start < piece.start + piece.length);
    const last = this.pieces.findLast((piece) => end > piece.start);
    if (!first || !last) return undefined;
    const range = new Range();
    range.setStart(first.node, first.offset + Math.max(0, start - first.start));
    range.setEnd(last.node, last.offset + Math.min(last.length, end - last.start));
    return range;
  }

  /** The index in the text of a place in a text node. */
  indexOf(node: Node, offset: number): number | undefined {
    const piece = this.pieces.findLast((piece) => piece.node === node && piece.offset <= offset);
    return piece && piece.start + Math.min(piece.length, offset - piece.offset);
  }

  private visitChildren(parent: Element): void {
    for (const child of childrenOf(parent)) {
      if (child instanceof Text) this.addText(child, styleOf(parent).whiteSpaceCollapse === "collapse");
      else if (child instanceof Element && !isDecoration(child)) this.visit(child);
    }
  }

  private visit(element: Element): void {
    const { display } = styleOf(element);
    if (display === "none") return;
    const isBlock = !display.startsWith("inline") && display !== "contents";
    if (element.localName === "br") this.openLine();
    if (isBlock || element.localName === "br") this.isLineOpen = false;
    this.visitChildren(element);
    if (isBlock) this.isLineOpen = false;
  }

  private addText(node: Text, isCollapsed: boolean): void {
    if (!node.data || (isCollapsed && !this.isLineOpen && /^[ \t\n]*$/.test(node.data))) return;
    this.openLine();
    for (const { 0: run, index: offset } of node.data.matchAll(isCollapsed ? COLLAPSED_RUN : DRAWN_RUN)) {
      this.pieces.push({ node, offset, start: this.text.length, length: run.length });
      this.text += run.replace(isCollapsed ? /[\u00a0\n]/g : /\u00a0/g, " ");
    }
  }

  private openLine(): void {
    if (this.isLineOpen) return;
    if (this.lines) this.text += "\n";
    this.lines++;
    this.isLineOpen = true;
  }
}

/** A placeholder, or a handle that the editor draws among its text. */
function isDecoration(element: Element): boolean {
  if (!own(element).hasAttributes()) return false;
  return isPlaceholder(element) || own(element).ariaHidden === "true";
}
