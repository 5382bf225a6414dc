// The markup as it is now, with shadow roots as templates, and without secrets or the bodies of scripts and styles.

import { isSecret, matches, own, shadowOf } from "../../page/kit";

export function copySource(root: Element, into: Document): Element {
  const top = copyElement(root, into);
  // A page can nest deeper than the call stack.
  const pending: [Element | ShadowRoot, Element | DocumentFragment][] = [[root, top]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [source, copy] = next;
    if (source instanceof Element && (isHidden(source) || isCode(source))) continue;
    const shadow = source instanceof Element && shadowOf(source);
    if (shadow) {
      const template = own(copy).appendChild(into.createElement("template"));
      template.setAttribute("shadowrootmode", shadow.mode);
      pending.push([shadow, template.content]);
    }
    for (const child of own(source).childNodes) {
      if (child instanceof Element) pending.push([child, own(copy).appendChild(copyElement(child, into))]);
      else own(copy).appendChild(into.importNode(child));
    }
  }
  return own(top);
}

function copyElement(element: Element, into: Document): Element {
  const copy = into.importNode(element, false);
  for (const attribute of copy.attributes) attribute.value = shorten(attribute.value);
  if (matches(element, 'meta:is([name*="csrf" i], [name*="token" i], [name*="key" i])'))
    copy.setAttribute("content", "[redacted]");
  if (copy.hasAttribute("srcdoc")) copy.setAttribute("srcdoc", "…");
  if (isHidden(element) && copy.hasAttribute("value")) copy.setAttribute("value", "[redacted]");
  return copy;
}

function isHidden(element: Element): boolean {
  return isSecret(element) || matches(element, "input[type=hidden]");
}

/** A script element that holds elements is only their wrapper. */
function isCode(element: Element): boolean {
  return matches(element, "script, style") && !element.firstElementChild;
}

export function shorten(value: string): string {
  return value.startsWith("data:") ? `${value.slice(0, value.indexOf(",") + 1)}…` : value;
}
