// Takes the text of a CSS selector apart.

/** Splits at runs of separators that are outside brackets, strings and escapes. */
export function splitOutside(text: string, separator: RegExp, keepSeparators = false): string[] {
  const parts = [""];
  let depth = 0;
  let wasSeparator = false;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\[0-9a-f]{1,6} ?|\\?./gis)) {
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth--;
    const isSeparator = depth === 0 && token.length === 1 && separator.test(token);
    if (isSeparator !== wasSeparator) parts.push("");
    wasSeparator = isSeparator;
    parts[parts.length - 1] += token;
  }
  return keepSeparators ? parts : parts.filter((_, i) => i % 2 === 0);
}

/** Returns a selector's compound selectors, with the combinators between them. */
export function chainOf(selector: string): string[] {
  return splitOutside(selector.trim(), /[\s>+~]/, true);
}

/** Resolves the escapes of a name or a string. https://drafts.csswg.org/css-syntax/#consume-escaped-code-point */
export function unescaped(text: string): string {
  return text.replace(/\\(?:([0-9a-f]{1,6}) ?|(.))/gis, (_, hex: string | undefined, plain: string) =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : plain,
  );
}

const SIMPLE = /([.#[]?)((?:\\[0-9a-f]{1,6} ?|\\.|[\w-]|\P{ASCII})+)/iuy;

/** Returns one thing that every match of the selector has: ".class", "#id", "[attribute" or "tag". */
export function keyOf(selector: string): string | undefined {
  const subject = chainOf(selector).at(-1) ?? "";
  const [simples = ""] = splitOutside(subject, /:/);
  let key: string | undefined;
  SIMPLE.lastIndex = 0;
  for (let match = SIMPLE.exec(simples); match; match = SIMPLE.exec(simples)) {
    const [, mark = "", name = ""] = match;
    key = mark ? mark + unescaped(name) : name.toLowerCase();
    if (mark) break;
  }
  return key;
}
