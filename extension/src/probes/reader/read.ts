// A page's content as Markdown, text or HTML. It is copied into an inert document first, without its secrets.

import {
  describe,
  elementOf,
  inDrawnOrder,
  isSecret,
  isVisible,
  matches,
  openDialogs,
  selectKnown,
  shadowOf,
  shownChildrenOf,
  squash,
} from "../../page/kit";
import type { Content, Reading } from "../../wire.gen";
import { articleOf, markdownOf } from "./libraries";

const UNSEEN = new Set(["head", "script", "style", "noscript", "template", "svg", "select", "textarea", "datalist"]);

export function read({ format, ref }: Reading): Content {
  const mains = selectKnown('main, [role="main"]').filter(isVisible);
  const main = !ref && mains.length === 1 ? mains[0] : undefined;
  const root = ref ? elementOf(ref) : (main ?? document.body ?? document.documentElement);
  const inert = document.implementation.createHTMLDocument(document.title);
  const part = main && "the main landmark";
  const frames = [...root.querySelectorAll("iframe")].filter(isVisible).map(describe);
  const dialogs = ref ? [] : openDialogs().map(describe);
  if (format === "html") return { text: (copySource(root, inert) as Element).outerHTML, part, frames, dialogs };

  const copy = inert.createElement("div");
  copy.append(...copyShown(root, inert));
  inert.body.append(copy.cloneNode(true));
  const article = ref || main ? undefined : articleOf(inert);
  const text = format === "markdown" ? markdownOf(article ?? copy) : plainText(article ?? copy);
  return { text, part: article ? "the article" : part, frames, dialogs };
}

/** What is drawn, with shadow trees and slots flattened. */
function copyShown(node: Node, into: Document): Node[] {
  if (node instanceof Text) return [into.createTextNode(node.data)];
  if (!(node instanceof Element) || UNSEEN.has(node.localName)) return [];
  const { display, visibility } = getComputedStyle(node);
  if (display === "none") return [];
  const children = inDrawnOrder(shownChildrenOf(node)).filter(
    (child) => visibility === "visible" || child instanceof Element,
  );
  const isBlock = !display.startsWith("inline") && display !== "contents";
  // Only the tags that mean something are kept, so that what CSS made a block is read as one.
  const isPlain =
    matches(node, "div, span, slot, body, html, label, button, iframe") || !/^[a-z\d]+$/.test(node.localName);
  const copy = into.createElement(isPlain ? (isBlock ? "div" : "span") : node.localName);
  for (const name of ["class", "id", "role", "alt", "start"]) {
    if (node.hasAttribute(name)) copy.setAttribute(name, node.getAttribute(name) ?? "");
  }
  if (node instanceof HTMLAnchorElement && /^(https?|mailto|tel):/.test(node.href))
    copy.setAttribute("href", node.href);
  if (node instanceof HTMLImageElement && node.alt) copy.setAttribute("src", shorten(node.src));
  for (const child of children) copy.append(...copyShown(child, into));
  return display.startsWith("inline-") ? [into.createTextNode(" "), copy, into.createTextNode(" ")] : [copy];
}

/** The markup as it is now, with shadow roots as templates, and without the bodies of scripts and styles. */
function copySource(node: Node, into: Document): Node {
  const copy = into.importNode(node, false);
  if (!(node instanceof Element && copy instanceof Element)) return copy;
  for (const attribute of copy.attributes) attribute.value = shorten(attribute.value);
  const isHidden = isSecret(node) || matches(node, "input[type=hidden]");
  if (matches(node, 'meta:is([name*="csrf" i], [name*="token" i], [name*="key" i])'))
    copy.setAttribute("content", "[redacted]");
  if (copy.hasAttribute("srcdoc")) copy.setAttribute("srcdoc", "…");
  if (isHidden && copy.hasAttribute("value")) copy.setAttribute("value", "[redacted]");
  if (isHidden || matches(node, "script, style")) return copy;
  const shadow = shadowOf(node);
  if (shadow) {
    const template = copy.appendChild(into.createElement("template"));
    template.setAttribute("shadowrootmode", shadow.mode);
    for (const child of shadow.childNodes) template.content.append(copySource(child, into));
  }
  for (const child of node.childNodes) copy.append(copySource(child, into));
  return copy;
}

function shorten(value: string): string {
  return value.startsWith("data:") ? `${value.slice(0, value.indexOf(",") + 1)}…` : value;
}

const BLOCKS =
  /^(div|p|h\d|li|tr|br|hr|dt|dd|blockquote|section|article|header|footer|main|nav|aside|form|ul|ol|table|caption|figure|figcaption|summary|details|fieldset|legend|address)$/;

/** A copy is not laid out, so it has no innerText. */
function plainText(copy: Element): string {
  const lines: string[] = [];
  let open = "";
  const endLine = () => {
    if (squash(open)) lines.push(squash(open));
    open = "";
  };
  const visit = (node: Node): void => {
    if (node instanceof Text) open += node.data;
    if (!(node instanceof Element)) return;
    const isBlock = BLOCKS.test(node.localName) || node.localName === "pre";
    if (isBlock) endLine();
    if (matches(node, "td, th") && node.previousElementSibling) open += " | ";
    if (node.localName === "pre") lines.push(node.textContent);
    else node.childNodes.forEach(visit);
    if (isBlock) endLine();
  };
  visit(copy);
  endLine();
  return lines.join("\n");
}
