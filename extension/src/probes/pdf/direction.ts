// PDF.js gives each piece in the order in which it is read, but not the pieces of a line that runs from the right.

const FROM_RIGHT = /(?=\p{L})[\p{sc=Hebrew}\p{scx=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/gu;
/** In a text of kinds, what keeps its order within a line from the right: words from the left, or one number. */
const KEPT_IN_ORDER = /L([^R]*L)?|N(\.?N)*|./g;

export function hasWordsFromRight(text: string): boolean {
  return text.search(FROM_RIGHT) >= 0;
}

/** Takes the pieces of a phrase and the spaces between them, from left to right. */
export function inReadingOrder(texts: string[]): string {
  const whole = texts.join("");
  const worded = kindsOf(texts).replace(/[^LR]/g, "");
  const isMostlyFromRight = 2 * (whole.match(FROM_RIGHT)?.length ?? 0) > (whole.match(/\p{L}/gu)?.length ?? 0);
  if (worded[0] === worded.at(-1) ? worded[0] === "R" : isMostlyFromRight) return fromRight(texts);
  return split(texts, /R([^L]*R)?|./g)
    .map((run) => (run.some(hasWordsFromRight) ? fromRight(run) : run.join("")))
    .join("");
}

function fromRight(texts: string[]): string {
  const runs = split(texts, KEPT_IN_ORDER).map((run) => run.join(""));
  const text = runs
    .map((run) => (kindOf(run) === "." ? [...run].reverse().join("") : run))
    .reverse()
    .join("")
    // Arabic may come as the shapes of its letters, which no search would match.
    .replace(/[\ufb1d-\ufdff\ufe70-\ufefc]/g, (shape) => shape.normalize("NFKC"));
  // Some files name a bracket by how it looks, and others by what it means.
  return /^[^(]*\).*\(/.test(text) ? text.replace(/[()]/g, (bracket) => (bracket === "(" ? ")" : "(")) : text;
}

function split(texts: string[], kinds: RegExp): string[][] {
  return [...kindsOf(texts).matchAll(kinds)].map(({ index, 0: run }) => texts.slice(index, index + run.length));
}

function kindsOf(texts: string[]): string {
  return texts.map(kindOf).join("");
}

/** R and L are words from the right and from the left, N is a number, and a full stop is any sign. */
function kindOf(text: string): string {
  if (hasWordsFromRight(text)) return "R";
  if (/\p{L}/u.test(text)) return "L";
  if (/\p{N}/u.test(text)) return "N";
  return text.trim() ? "." : " ";
}
