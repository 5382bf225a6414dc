// Finds a declaration in its stylesheet's text, and then in the file that the text was made from.

import { sourceContentFor } from "@jridgewell/trace-mapping";
import type { Node, Rule } from "postcss";
import parse from "postcss/lib/parse";
import { elementOf } from "../../page/kit";
import type { Location, RulePlace } from "../../wire.gen";
import { type Files, linkIn, Unmappable } from "./files";
import { isLibrary, originalOf, pathOf } from "./paths";
import { componentSource } from "./templates";

/** What Vue and Svelte add to a selector to keep it within its component. */
const SCOPING = /\[data-v-\w+\]|:where\(\.(?:svelte|s)-[\w-]+\)|\.(?:svelte|s)-[\w-]+/g;
const STYLE_BLOCK = /(?<=<style\b[^>]*>)[\s\S]*?(?=<\/style>)/g;

export async function locateRule(url: string, place: RulePlace, files: Files): Promise<Location> {
  const owner = place.ref ? elementOf(place.ref) : undefined;
  const text = owner ? owner.textContent : (await files.loaded(url)).text;
  const link = owner ? linkIn(text) : (await files.loaded(url)).link;
  const file = pathOf(owner?.getAttribute("data-vite-dev-id") ?? url);
  const served = declarationIn(text, place);
  if (!served) throw new Unmappable("the sheet's text does not have the rule");

  if (link) {
    const map = await files.mapAt(link, url || document.baseURI);
    const rule = served.type === "rule" ? served : (served.parent as Node);
    const { line = 1, column = 1 } = rule.source?.start ?? {};
    const original = originalOf(map, line, column);
    const source = map.resolvedSources.find((name) => pathOf(name) === original.file);
    // An absolute path in a map cannot be told from an address on the server, but Vite names the file as well.
    if (file.endsWith(`/${original.file}`)) original.file = file;
    return narrowed(original, (source && sourceContentFor(map, source)) || "", place.property);
  }
  if (/\.(vue|svelte)$/.test(file)) {
    const source = await componentSource(file, files);
    const written = declarationIn(stylesOf(source), { ...place, selector: place.selector.replace(SCOPING, "") });
    if (written) return { file, line: written.source?.start?.line, isLibrary: isLibrary(file) };
  }
  if (!file) return {};
  return { file, line: served.source?.start?.line, unmapped: "the line is that of the CSS as served" };
}

/** Gives the rule itself if it has the property under another name. */
function declarationIn(css: string, { selector, index, total, property }: RulePlace): Node | undefined {
  const rules: Rule[] = [];
  const wanted = plain(selector);
  parse(css, { map: { prev: false } }).walkRules((rule) => {
    if (plain(rule.selector) === wanted) rules.push(rule);
  });
  // A script has added or removed one, so their order tells nothing.
  if (rules.length !== total) return undefined;
  const rule = rules[index];
  return rule?.nodes.findLast((node) => node.type === "decl" && node.prop.toLowerCase() === property) ?? rule;
}

/** A selector without what Chrome changes as it writes one out. */
function plain(selector: string): string {
  return selector
    .replace(/::/g, ":")
    .replace(/\(even\)/g, "(2n)")
    .replace(/\(odd\)/g, "(2n+1)")
    .replace(/["'&*]/g, "")
    .replace(/\s*([,>+~()=])\s*/g, "$1")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** Most maps lead only to a rule's first line, and a compiler may reorder the declarations. */
function narrowed(rule: Location, source: string, property: string): Location {
  const lines = source.split("\n").slice((rule.line ?? 1) - 1);
  const body = lines.join("\n").match(/^[^{]*\{[^{}]*/)?.[0] ?? "";
  const declaration = [...body.matchAll(/[\w-]+(?=\s*:)/g)].findLast(([name]) => name === property);
  const below = body.slice(0, declaration?.index ?? 0).split("\n").length - 1;
  return { ...rule, line: (rule.line ?? 1) + below, column: undefined };
}

/** Blanks all but the style blocks, which keep their lines. */
function stylesOf(component: string): string {
  let css = "";
  for (const { 0: block, index } of component.matchAll(STYLE_BLOCK)) {
    css += component.slice(css.length, index).replace(/[^\n]/g, " ") + block;
  }
  return css;
}
