// In HTML a link or an emphasis may lie around blocks, as a card's link does. In Markdown neither can span two paragraphs,
// and two emphases cannot touch.

import { isBlock } from "./plainText";

const HEADINGS = "h1, h2, h3, h4, h5, h6";
/** These would not be readable in one line. */
const STRUCTURES = "li, td, pre";

export function narrowWrappers(copy: HTMLElement): void {
  for (const wrapper of copy.querySelectorAll("a[href], b, strong, em, i")) {
    const blocks = [...wrapper.querySelectorAll(":not(br)")].filter(isBlock);
    if (!blocks.length) continue;
    if (wrapper.localName !== "a") unwrap(wrapper);
    else if (wrapper.querySelector(`${HEADINGS}, ${STRUCTURES}`)) moveToTitle(wrapper, blocks);
    else joinLines(wrapper, blocks);
  }
}

/** An editor often splits one bold phrase into several elements. */
export function joinTouchingEmphases(copy: HTMLElement): void {
  for (const kind of ["b, strong", "em, i"]) {
    for (const emphasis of copy.querySelectorAll(kind)) {
      const before = emphasis.previousSibling;
      if (!(before instanceof Element && before.matches(kind))) continue;
      before.append(...emphasis.childNodes);
      emphasis.remove();
    }
  }
}

/** A link without a title, as around a block of code, follows its content. */
function moveToTitle(link: Element, blocks: Element[]): void {
  const isLine = (block: Element) =>
    !!block.textContent.trim() && !block.closest("pre") && ![...block.querySelectorAll(":not(br)")].some(isBlock);
  const title = link.querySelector(HEADINGS) ?? blocks.find(isLine);
  const narrow = link.cloneNode() as Element;
  narrow.append(...(title?.childNodes ?? ["link"]));
  (title ?? link).append(narrow);
  joinLines(narrow, [...narrow.querySelectorAll("*")].filter(isBlock));
  unwrap(link);
}

function joinLines(link: Element, blocks: Element[]): void {
  if (!blocks.length) return;
  for (const block of blocks) block.replaceWith(" ", ...block.childNodes, " ");
  const isInSentence = [...(link.parentNode?.childNodes ?? [])].some(
    (node) => node instanceof Text && node.data.trim(),
  );
  if (isInSentence) return;
  const line = link.ownerDocument.createElement("div");
  link.replaceWith(line);
  line.append(link);
}

function unwrap(wrapper: Element): void {
  wrapper.replaceWith(...wrapper.childNodes);
}
