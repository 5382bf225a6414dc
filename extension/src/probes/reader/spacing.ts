// The indentation and blank lines that a page draws. The libraries and plainText collapse white space, so in a copy
// these are noncharacters, which become white space again in the finished text.

import { isBlock } from "./plainText";

const SPACE = "\ufdd0";
const TAB = "\ufdd1";
const MARKS = /[\ufdd0\ufdd1]/g;
const MARKS_AT_END = /(?<![\ufdd0\ufdd1]) ?[\ufdd0\ufdd1]+(?= *$)/gm;
const BLANK_LINES = /(?<!\n)\n*(?:^ *[\ufdd0\ufdd1]+ *$\n*)+/gm;

/** Marks the white space of the kept texts and breaks. In a pre, whose text alone is read, it writes out line ends. */
export function markSpacing(copy: Element, kept: Set<Node>): void {
  /** The last character of the line so far. */
  let last = "";
  const visit = (node: ChildNode, inPre: boolean): void => {
    if (node instanceof Text) {
      if (!inPre && kept.has(node)) node.data = marked(node.data, last);
      if (inPre || last || node.data.trim()) last = node.data.at(-1) ?? last;
      if (inPre && last === "\n") last = "";
    }
    if (!(node instanceof Element)) return;
    const isBreak = node.localName === "br";
    const endsLine = isBlock(node);
    if (inPre && (isBreak || (endsLine && last))) node.before("\n");
    if (!inPre && isBreak && !last && kept.has(node)) node.before(SPACE);
    if (endsLine) last = "";
    for (const child of [...node.childNodes]) visit(child, inPre || node.localName === "pre");
    // A highlighter may both make each line a block and keep the line ends between them.
    const next = node.nextSibling;
    if (inPre && endsLine && last && next && !next.textContent?.startsWith("\n")) node.after("\n");
    if (endsLine) last = "";
  };
  visit(copy, false);
}

/** A single space within a line needs no mark. */
function marked(text: string, last: string): string {
  const isSpaced = !last || ` ${SPACE}`.includes(last);
  const spaces = isSpaced ? /(?<![^ ]) /g : /(?<= ) /g;
  return text.replace(spaces, SPACE).replaceAll("\t", TAB);
}

/** Markdown has one blank line where the page has several. */
export function restoreSpacing(text: string, isMarkdown: boolean): string {
  if (!text.includes(SPACE) && !text.includes(TAB)) return text;
  return (isMarkdown ? text.replace(BLANK_LINES, "\n\n") : text)
    .replace(MARKS_AT_END, "")
    .replace(MARKS, (mark) => (mark === TAB ? "\t" : " "))
    .replace(/^\n+/, "")
    .trimEnd();
}
