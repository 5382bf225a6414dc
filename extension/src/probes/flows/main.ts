import { elementOf, extend, shownText, squash, textEnd } from "../../page/kit";
import type { Shown, Sought } from "../../wire.gen";
import { durableTargets } from "./durable";
import { listen } from "./gestures";

extend<"flows">({
  "page.flows/durable": (ref) => durableTargets(elementOf(ref)),
  "page.flows/shows": shows,
  "page.flows/listen": listen,
});

function shows({ ref, texts, exact }: Sought): Shown {
  const text = shownText(elementOf(ref));
  if (exact) return { found: consistsOf(text, texts) ? texts.length : 0, text: text.slice(0, 300) };
  let from = 0;
  const missing = texts.findIndex((sought) => {
    from = textEnd(text, sought, from);
    return from < 0;
  });
  return { found: missing < 0 ? texts.length : missing, text: text.slice(0, 300) };
}

function consistsOf(text: string, parts: string[]): boolean {
  let rest = text;
  for (const part of parts.map((given) => squash(given).trim())) {
    if (!rest.startsWith(part)) return false;
    rest = rest.slice(part.length).trimStart();
  }
  return !rest;
}
