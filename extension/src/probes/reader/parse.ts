// Fetched HTML as Markdown, text or HTML.

import { isSecret, parseSource } from "../../page/kit";
import type { Content, SourceReading } from "../../wire.gen";
import { articleOf, markdownOf } from "./libraries";
import { numberItems } from "./lists";
import { plainText } from "./plainText";
import { copySource } from "./source";
import { addWordless } from "./tables";

export function parse({ format, source }: SourceReading): Content {
  if (format === "html") {
    const whole = new DOMParser().parseFromString(source.html, "text/html");
    return { text: copySource(whole.documentElement, whole).outerHTML };
  }
  const parsed = parseSource(source);
  for (const area of parsed.querySelectorAll("textarea")) if (isSecret(area)) area.remove();
  for (const cell of [...parsed.querySelectorAll("td, th")].reverse()) addWordless(cell, cell);
  numberItems(parsed.body);
  const mains = parsed.querySelectorAll<HTMLElement>('main, [role="main"]');
  const main = mains.length === 1 ? mains[0] : undefined;
  // Readability changes the document that it is given.
  const root = main ?? articleOf(parsed.cloneNode(true) as Document) ?? parsed.body;
  return { text: format === "markdown" ? markdownOf(root) : plainText(root) };
}
