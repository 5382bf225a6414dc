// The libraries behind browser_read. They work on copies, never on the page.

import { isProbablyReaderable, Readability } from "@mozilla/readability";
import Turndown from "turndown";
import { squash, struck } from "../../page/kit";
import { labelWordlessLinks } from "./links";
import { DRAWN_MARKER, dropEmptyItems, MARKER } from "./lists";
import { joinTouchingEmphases, narrowWrappers } from "./wrappers";

const turndown = new Turndown({
  headingStyle: "atx",
  codeBlockStyle: "fenced",
  bulletListMarker: "-",
  hr: "---",
  // Turndown strips the spaces around a block, also around an empty one that lies in a line, as an icon's may.
  blankReplacement: (_, node) => (Reflect.get(node, "isBlock") ? "\n\n" : node.querySelector("div") ? " " : ""),
});

turndown.addRule("table", {
  filter: (node) => node.nodeName === "TABLE" && !node.querySelector("table"),
  replacement(_, table) {
    const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
    const text = (cell: HTMLElement) =>
      turndown
        .turndown(cell)
        .replace(/\s*\n\s*| {2,}/g, " ")
        .replaceAll("|", "\\|");
    const [first = [], ...body] = [...(table as HTMLTableElement).rows].map((row) => [...row.cells].map(text));
    // Markdown drops the cells that have no heading.
    const width = body.reduce((widest, row) => Math.max(widest, row.length), first.length);
    const head = Array.from({ length: width }, (_, i) => first[i] ?? "");
    const caption = table.querySelector("caption")?.textContent.trim();
    const rows = width ? [head, head.map(() => "---"), ...body] : [];
    return `\n\n${caption ? `${caption}\n\n` : ""}${rows.map(line).join("\n")}\n\n`;
  },
});

// A heading may hold a block, such as an accordion's button, but in Markdown it has one line.
turndown.addRule("heading", {
  filter: ["h1", "h2", "h3", "h4", "h5", "h6"],
  replacement: (content, { nodeName }) => `\n\n${"#".repeat(Number(nodeName[1]))} ${squash(content)}\n\n`,
});

turndown.addRule("item with a marker", {
  filter: (node) => node.hasAttribute(MARKER),
  replacement(content, item) {
    const prefix = item.getAttribute(MARKER) ?? "";
    const lines = content.trimStart().replace(/\n+$/, "\n");
    return `${prefix}${lines.replaceAll("\n", `\n${" ".repeat(prefix.length)}`)}${item.nextSibling ? "\n" : ""}`;
  },
});

turndown.addRule("drawn marker", { filter: (node) => node.hasAttribute(DRAWN_MARKER), replacement: () => "" });

// Turndown would drop it. A picture that loads late has no address yet, and a fetched page's data: address is removed.
turndown.addRule("picture without an address", {
  filter: (node) => node.nodeName === "IMG" && !node.getAttribute("src"),
  replacement: (_, picture) => turndown.escape(squash(picture.getAttribute("alt") ?? "")),
});

turndown.addRule("struck", { filter: "del", replacement: struck });

turndown.addRule("bare code", {
  filter: (node) => node.nodeName === "PRE" && node.firstChild?.nodeName !== "CODE",
  replacement(_, { textContent }) {
    let fence = "```";
    while (textContent.includes(fence)) fence += "`";
    return `\n\n${fence}\n${textContent}\n${fence}\n\n`;
  },
});

/** The article in a page that reads like one, without what surrounds it. */
export function articleOf(copy: Document): HTMLElement | undefined {
  if (!isProbablyReaderable(copy)) return undefined;
  return new Readability(copy, { serializer: (node) => node as HTMLElement }).parse()?.content ?? undefined;
}

export function markdownOf(copy: HTMLElement): string {
  labelWordlessLinks(copy);
  dropEmptyItems(copy);
  narrowWrappers(copy);
  joinTouchingEmphases(copy);
  return turndown.turndown(copy);
}
