// What a person can see or scroll to, but the DOM does not hold. A reply names it, so that it is not taken for nothing.

import { own } from "../common/members";
import type { Medium } from "../wire.gen";
import { boxOf, isVisible, knownRoots, lineage, matches, selectKnown, viewportBox } from "./dom";

/** What CodeMirror, Monaco and Ace put in place of the part of a long line that they leave out. */
const CUT_LINE = '.cm-line div[contenteditable="false"][style]:not([class]):empty, .mtkoverflow, .ace_toggle_wrap';
/** Where each code editor and terminal draws its lines, and how to tell that it has more than those. */
const EDITORS: Record<string, (lines: Element) => boolean> = {
  ".cm-content": (lines) => !!lines.querySelector(".cm-gap"),
  ".CodeMirror-code": (lines) => heightOf(lines.closest(".CodeMirror-sizer")) > heightOf(lines) + 2 * LINE_PX,
  ".view-lines": hasMoreMonacoLines,
  ".ace_text-layer": (lines) =>
    hasMoreThanItDraws(lines, lines.closest(".ace_editor")?.querySelector(".ace_scrollbar-v")),
  ".xterm-rows": hasScrollback,
};
export const EDITOR_LINES = Object.keys(EDITORS).join();
const LINE_PX = 20;
/** A canvas that covers this share of the viewport is the page. */
const MOST = 0.5;
/** On a page without text or fields, so is a canvas or a video of this many square pixels. */
const MIN_STAGE_AREA = 200 * 200;
const CELLS = 'td, th, [role$="cell"], [role$="header"]';
const FIELDS = "input, textarea, select, iframe";

/** The editors and grids that keep only the lines or columns near their view in the DOM. */
export function partlyDrawn(): Element[] {
  const candidates = [...Object.keys(EDITORS), "[aria-rowcount]", "[aria-colcount]"].flatMap(selectKnown);
  return [...new Set(candidates)].filter((element) => lacksLines(element) && element.checkVisibility());
}

function lacksLines(element: Element): boolean {
  const [, lacks] = Object.entries(EDITORS).find(([selector]) => matches(element, selector)) ?? [];
  if (lacks) return lacks(element) || !!element.querySelector(CUT_LINE);
  const rows = [...element.querySelectorAll('tr, [role="row"]')];
  return lacksRows(element, rows) || lacksColumns(element, rows);
}

/** The count also has the columns that the person has hidden, so only a grid that scrolls sideways is believed. */
function lacksColumns(grid: Element, rows: Element[]): boolean {
  const count = Number(grid.ariaColCount);
  if (!count) return false;
  const spanOf = (cell: Element) => Number(cell.ariaColSpan ?? cell.getAttribute("colspan") ?? 1);
  const widthOf = (pieces: Element[]) =>
    pieces.flatMap((piece) => [...piece.querySelectorAll(CELLS)]).reduce((sum, cell) => sum + spanOf(cell), 0);
  const wholeRows = Map.groupBy(rows, (row) => row.ariaRowIndex ?? row).values();
  if (count > 0 && wholeRows.some((pieces) => widthOf(pieces) >= count)) return false;
  return lineage(rows.at(-1))
    .slice(1)
    .some((at) => at.scrollWidth > at.clientWidth + LINE_PX);
}

function lacksRows(grid: Element, rows: Element[]): boolean {
  const count = Number(grid.ariaRowCount);
  return count < 0 || count > new Set(rows.map((row) => row.ariaRowIndex ?? row)).size;
}

/** Monaco can scroll beyond its last line, so its height tells nothing. It draws only what reaches into its view. */
function hasMoreMonacoLines(lines: Element): boolean {
  const view = boxOf(lines.closest(".monaco-editor") ?? lines);
  const boxes = [...lines.children].map(boxOf);
  const isScrolled = boxes.length > 0 && boxes.every(({ top }) => top >= boxOf(lines).top + LINE_PX);
  return isScrolled || boxes.some(({ bottom }) => bottom >= view.bottom && boxOf(lines).bottom > bottom + LINE_PX);
}

function hasScrollback(rows: Element): boolean {
  const terminal = rows.closest(".xterm");
  // Since version 6 it draws a scrollbar of its own.
  const slider = terminal?.querySelector(".scrollbar.vertical > .slider");
  if (slider) return heightOf(slider) > 0 && heightOf(slider) < heightOf(slider.parentElement) - 1;
  return hasMoreThanItDraws(rows, terminal?.querySelector(".xterm-viewport"));
}

function hasMoreThanItDraws(lines: Element, scroller: Element | null | undefined): boolean {
  const drawn = [...lines.children].reduce((sum, line) => sum + heightOf(line), 0);
  return !!scroller && scroller.scrollHeight > Math.max(drawn, scroller.clientHeight) + LINE_PX / 2;
}

function heightOf(element: Element | null): number {
  return element ? boxOf(element).height : 0;
}

/** What the frame is, if it is not a page of text. */
export function mediumOfFrame(): Medium | undefined {
  const { contentType } = document;
  if (contentType === "application/pdf") return "pdf";
  const kind = contentType.split("/")[0];
  if (kind === "video" || kind === "audio") return "video";
  if (kind === "image" && contentType !== "image/svg+xml") return kind;
  const most = MOST * areaOf(viewportBox());
  const canvases = selectKnown("canvas");
  if (canvases.some((canvas) => covers(canvas, most))) return "canvas";
  if (knownRoots().some(showsText) || selectKnown(FIELDS).some(isVisible)) return undefined;
  const drawn =
    [...canvases, ...selectKnown("video")].find((element) => covers(element, MIN_STAGE_AREA)) ??
    selectKnown("img").find((image) => covers(image, most));
  return drawn && mediumOf(drawn);
}

function covers(element: Element, area: number): boolean {
  return areaOf(boxOf(element)) > area && isVisible(element);
}

function areaOf({ width, height }: DOMRect): number {
  return width * height;
}

function showsText(root: Document | ShadowRoot): boolean {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode as Text;
    if (!data.trim()) continue;
    // What stands in a canvas or a video is only for browsers that have none.
    if (!parentElement || (own(parentElement).checkVisibility() && !matches(parentElement, "canvas, video")))
      return true;
  }
  return false;
}

/** What the element is, if it draws something other than text. */
export function mediumOf(element: Element): Medium | undefined {
  const tag = element.localName;
  if (tag === "img") return "image";
  if (tag === "video" || tag === "audio") return "video";
  return tag === "canvas" ? tag : undefined;
}
