// A console call's arguments as one line. No getter or toString of the page's runs, so logging changes nothing.

import { clip, MAX_TEXT } from "../common/lines";

const MAX_FRAMES = 10;
const MAX_DEPTH = 3;
const MAX_MEMBERS = 20;
const { stringify } = JSON;

/** https://console.spec.whatwg.org/#formatter */
export function format(args: unknown[]): string {
  const rest = [...args];
  const plain = (value: unknown) => (typeof value === "string" ? clip(value) : preview(value, 0, { left: MAX_TEXT }));
  if (typeof rest[0] === "string" && rest.length > 1) {
    const template = clip(rest.shift() as string);
    const filled = template.replace(/%[sdifoOc%]/g, (specifier) => {
      if (specifier === "%%") return "%";
      if (!rest.length) return specifier;
      const text = plain(rest.shift());
      if (specifier === "%c") return "";
      return specifier === "%d" || specifier === "%i" ? String(Number.parseInt(text, 10)) : text;
    });
    rest.unshift(filled);
  }
  return clip(rest.slice(0, MAX_MEMBERS).map(plain).join(" "));
}

/** The page's own frames of an error's stack, without the message that V8 puts first. */
export function stackOf(error: unknown): string | undefined {
  return framesOf(error, MAX_FRAMES).join("\n") || undefined;
}

export function framesOf(error: unknown, most: number): string[] {
  const stack = error instanceof Error ? error.stack : undefined;
  if (typeof stack !== "string") return [];
  const frames = stack.split("\n").filter((line) => /^\s+at /.test(line) && !line.includes("chrome-extension://"));
  return frames.slice(0, most).map((frame) => clip(frame.trim(), 400));
}

/** room is shared by the whole value, so that a wide and deep one costs no more than it can show. */
function preview(value: unknown, depth: number, room: { left: number }): string {
  try {
    const text = describe(value, depth, room);
    if (typeof value !== "object") room.left -= text.length;
    return text;
  } catch {
    return "[unreadable]"; // A revoked proxy, or another origin's window.
  }
}

function describe(value: unknown, depth: number, room: { left: number }): string {
  if (typeof value === "string") return stringify(clip(value, 500));
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Element) return `<${value.localName}${value.id && `#${value.id}`}>`;
  if (value instanceof Date) return Date.prototype.toJSON.call(value) ?? "Invalid Date";
  if (value instanceof RegExp) return `/${value.source}/${value.flags}`;
  if (value instanceof URL) return value.href;

  const kind: string = Object.getPrototypeOf(value)?.constructor?.name ?? "Object";
  if (ArrayBuffer.isView(value)) return `${kind}(${value.byteLength} bytes)`;
  if (depth >= MAX_DEPTH) return `[${kind}]`;
  const inner = (member: unknown) => preview(member, depth + 1, room);
  const list = <T>(members: Iterable<T>, show: (member: T) => string) => {
    const shown: string[] = [];
    for (const member of members) {
      if (shown.length === MAX_MEMBERS || room.left < 0) return [...shown, "…"].join(", ");
      room.left -= 4;
      shown.push(show(member));
    }
    return shown.join(", ");
  };
  if (Array.isArray(value)) return `[${list(value, inner)}]`;
  if (value instanceof Set) return `Set {${list(value, inner)}}`;
  if (value instanceof Map) return `Map {${list(value, ([key, member]) => `${inner(key)}: ${inner(member)}`)}}`;
  const members = list(Object.keys(value), (key) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return `${key}: ${property?.get ? "(getter)" : inner(property?.value)}`;
  });
  return `${kind === "Object" ? "" : `${kind} `}{${members}}`;
}
