// HTML that was fetched and is not shown. Parsing it loads nothing and runs nothing.

import type { PageSource } from "../wire.gen";

const NEVER_SHOWN = 'script, style, noscript, template, [hidden], [style*="display:none"], [style*="display: none"]';

/** Gives only what would be shown, with absolute addresses. */
export function parseSource({ html, url }: PageSource): Document {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  const base = URL.parse(parsed.querySelector("base[href]")?.getAttribute("href") ?? "", url)?.href ?? url;
  for (const element of parsed.body.querySelectorAll(NEVER_SHOWN)) element.remove();
  for (const name of ["href", "src"]) {
    for (const element of parsed.querySelectorAll(`a[${name}], img[${name}]`)) {
      const address = URL.parse(element.getAttribute(name) ?? "", base)?.href ?? "";
      if (/^(https?|mailto|tel):/.test(address)) element.setAttribute(name, address);
      else element.removeAttribute(name);
    }
  }
  return parsed;
}
