// A PDF has no lines, only pieces of text at points, in any order. This gathers them into lines as a person reads them.
//
// Distances are in ems, since a page may be of any scale.

import { hasWordsFromRight, inReadingOrder } from "./direction";

/** A piece of text as PDF.js gives it. */
export interface Piece {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  hasEOL: boolean;
}

/** Text at its place. Its start and end lie along the direction of writing, and y grows down the page. */
interface Span {
  text: string;
  start: number;
  end: number;
  y: number;
  em: number;
}

/** Text without a wide gap in it. */
export interface Phrase extends Span {
  pieces: (Span & { left: number })[];
}

export type Line = [Phrase, ...Phrase[]];

const WIDE_GAP = 1;
const SPACE = 0.15;
/** A superscript is raised by less than this. */
const SAME_LINE = 0.6;
/** An exponent or the cents of a price are raised by this much. */
const RAISED = { least: 0.15, most: 0.8 };
/** The lines of a paragraph are at least this long, and at most this far apart. A column goes on after a wider gap. */
const PROSE = { length: 12, pitch: 1.7, paragraphGap: 4 };
const WORD = /\p{L}{4}/u;

/** The pieces must all run in one direction, which is given in quarter turns. */
export function linesOf(pieces: Piece[], turns: number): Line[] {
  const written = writtenLines(pieces, turns);
  const prose = columnsOfProse(written);
  const [top, bottom] = [Math.min(...prose), Math.max(...prose)];
  const lines: Line[] = [];
  for (const line of written) {
    const isInColumns = line[0].y >= top && line[0].y <= bottom;
    const level = isInColumns ? undefined : lines.find((other) => areLevel(other[0], line[0], Math.min));
    if (level) level.push(...line);
    else lines.push(line);
  }
  // Columns of prose are written in the order in which they are read, which their places would spoil.
  if (!prose.length) lines.sort((a, b) => a[0].y - b[0].y);
  return lines.map(fromItsStart);
}

/** Joins each piece to the one written before it, if they are level. */
function writtenLines(pieces: Piece[], turns: number): Line[] {
  const [cos, sin] = [Math.cos((turns * Math.PI) / 2), Math.sin((turns * Math.PI) / 2)];
  const count = (dir: string) => pieces.filter((piece) => piece.dir === dir && /\p{L}/u.test(piece.str)).length;
  const isFromRight = count("rtl") > count("ltr");
  const lines: Line[] = [];
  let space = "";
  let before: Span | undefined;
  for (const { str, transform, width, hasEOL } of pieces) {
    if (!str.trim()) {
      space = " ";
      continue;
    }
    const [, , c = 0, d = 0, x = 0, y = 0] = transform;
    const left = x * cos + y * sin;
    const start = isFromRight ? -left - width : left;
    const span = { text: str, start, end: start + width, y: x * sin - y * cos, em: Math.hypot(c, d) };
    const phrase = { ...span, pieces: [{ ...span, left }] };
    const line = lines.at(-1);
    const last = line?.at(-1);
    const isAttached = before && (isInFormula(before, span) || isRaised(before, span));
    const goesOn = last && (areLevel(last, phrase, Math.max) || isAttached);
    before = span;
    if (!line || !goesOn) lines.push([phrase]);
    else if (gapBetween(last, phrase) > WIDE_GAP) line.push(phrase);
    else extend(last, phrase, space);
    space = hasEOL ? " " : "";
  }
  return lines;
}

/** Returns the heights of the lines in columns. There, two lines of a paragraph both have words beside them. */
function columnsOfProse(lines: Line[]): number[] {
  const worded = lines.filter((line) => line.some(({ text }) => WORD.test(text)));
  const hasNeighbour = (line: Line) =>
    worded.some(
      (other) =>
        Math.abs(other[0].y - line[0].y) < line[0].em && other.every((a) => line.every((b) => gapBetween(a, b) > 0)),
    );
  const wrapsBesideWords = (line: Line, next: Line | undefined) => {
    const { start, end, em } = line.at(-1) ?? line[0];
    const wraps = !!next && end - start > PROSE.length * em && follows(line, next, PROSE.pitch);
    return wraps && hasNeighbour(line) && hasNeighbour(next);
  };
  const runs: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    const before = lines[i - 1];
    if (before && follows(before, line, PROSE.paragraphGap)) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  const columns = runs.filter((run) => run.some((line, i) => wrapsBesideWords(line, run[i + 1])));
  return columns.flat().map(([{ y }]) => y);
}

function follows([above]: Line, [below]: Line, reach: number): boolean {
  return below.y > above.y && below.y - above.y < reach * Math.max(above.em, below.em);
}

/** A formula's bracket or sign touches its neighbours, though it is drawn from well above their line. */
function isInFormula(before: Span, phrase: Span): boolean {
  const isSign = ({ text }: Span) => /^[^\p{L}\d]{1,2}$/u.test(text);
  const isNear = Math.abs(gapBetween(before, phrase)) < WIDE_GAP / 2 && Math.abs(before.y - phrase.y) < 2 * phrase.em;
  return isNear && phrase.start > before.start && (isSign(before) || isSign(phrase));
}

function fromItsStart(line: Line): Line {
  const [first, ...rest] = line.sort((a, b) => a.start - b.start);
  const joined: Line = [first];
  for (const phrase of rest) {
    const last = joined.at(-1) ?? first;
    const gap = gapBetween(last, phrase);
    if (gap > WIDE_GAP) joined.push(phrase);
    else extend(last, phrase, Math.abs(gap) > SPACE ? " " : "");
  }
  for (const phrase of joined) if (hasWordsFromRight(phrase.text)) phrase.text = inReadingOrder(fromTheLeft(phrase));
  return joined;
}

/** Returns the phrase's pieces, and what lies between them. */
function fromTheLeft({ pieces }: Phrase): string[] {
  const placed = pieces.toSorted((a, b) => a.left - b.left);
  return placed.flatMap((piece, i) => {
    const before = placed[i - 1];
    const between = before && (gapBetween(before, piece) > SPACE ? " " : betweenDigits(before, piece));
    return between ? [between, piece.text] : piece.text;
  });
}

/** Digits that touch are one number only if they are drawn alike. page/seams.ts gives the same signs for HTML. */
function betweenDigits(before: Span, next: Span): string {
  if (!/\d$/.test(before.text) || !/^\d/.test(next.text)) return "";
  if (isRaised(before, next)) return "^";
  return Math.abs(before.em - next.em) > 0.1 * before.em ? " " : "";
}

function isRaised(before: Span, next: Span): boolean {
  const rise = (before.y - next.y) / before.em;
  return (
    rise > RAISED.least && rise < RAISED.most && next.em <= before.em && Math.abs(gapBetween(before, next)) < SPACE
  );
}

export function widen(phrase: Phrase, more: Phrase): void {
  phrase.start = Math.min(phrase.start, more.start);
  phrase.end = Math.max(phrase.end, more.end);
}

function extend(phrase: Phrase, more: Phrase, space: string): void {
  phrase.text += (space || betweenDigits(phrase.pieces.at(-1) ?? phrase, more.pieces[0] ?? more)) + more.text;
  phrase.pieces.push(...more.pieces);
  widen(phrase, more);
  // A raised or lowered mark must not stand for the height of its line.
  if (more.end - more.start > (phrase.end - phrase.start) / 2) Object.assign(phrase, { y: more.y, em: more.em });
}

/** A mark is judged by the larger text that it follows. Elsewhere the smaller counts, or a title would join lines. */
function areLevel(a: Phrase, b: Phrase, pick: (...ems: number[]) => number): boolean {
  return Math.abs(a.y - b.y) < SAME_LINE * pick(a.em, b.em);
}

/** It is negative if they overlap. */
export function gapBetween(a: Span, b: Span): number {
  return Math.max(a.start - b.end, b.start - a.end) / Math.max(a.em, b.em);
}
