import type { TagPlace } from "../../wire.gen";

const NOT_MARKUP = /<!--[\s\S]*?-->|<(script|style)\b[\s\S]*?<\/\1>/g;
const OPENING_TAG = /<([A-Za-z][\w.-]*)((?:"[^"]*"|'[^']*'|[^"'>])*)>([^<{]*)/g;
const FIXED_ATTRIBUTE = /\s(?!v-|ref=|key=|style=|value=)([a-z][\w-]*)="([^"&]*)"/g;

/** The line of the one tag in a template that could have rendered the element. Where several could, there is none. */
export function lineOfTag(template: string, { name, attributes = [], text = "" }: TagPlace): number | undefined {
  const markup = template.replace(NOT_MARKUP, (other) => other.replace(/[^\n]/g, " "));
  const words = (value: string) => value.split(/\s+/).filter(Boolean);
  const has = ([, key, value = ""]: RegExpExecArray) => {
    const actual = attributes.find((attribute) => plain(attribute.name) === plain(key))?.value;
    return actual !== undefined && words(value).every((word) => words(actual).includes(word));
  };
  const named = [...markup.matchAll(OPENING_TAG)].filter((tag) => plain(tag[1]) === plain(name));
  const fitting = named.filter(
    ([, , written = "", start = ""]) =>
      [...written.matchAll(FIXED_ATTRIBUTE)].every(has) &&
      (!text || words(text).join(" ").startsWith(words(start).join(" "))),
  );
  const [only, another] = named.length === 1 ? named : fitting;
  return only && !another ? markup.slice(0, only.index).split("\n").length : undefined;
}

/** A template may write ProductCard as product-card. */
function plain(name = ""): string {
  return name.replaceAll("-", "").toLowerCase();
}
