import { matches, squash, struck } from "../../page/kit";

const BLOCKS =
  /^(div|p|h\d|li|tr|br|hr|dt|dd|blockquote|section|article|header|footer|main|nav|aside|form|ul|ol|table|caption|figure|figcaption|summary|details|fieldset|legend|address|pre)$/;

export function isBlock(copy: Element): boolean {
  return BLOCKS.test(copy.localName);
}

/** A copy is not laid out, so it has no innerText. */
export function plainText(copy: Element): string {
  const lines: string[] = [];
  let open = "";
  const endLine = () => {
    // Struck pieces that touch share one pair of marks.
    if (squash(open)) lines.push(squash(open).replace(/(?<=[^~\s])~~~~(?=[^~\s])/g, ""));
    open = "";
  };
  const visit = (node: Node): void => {
    if (node instanceof Text) open += node.parentElement?.closest("del") ? struck(node.data) : node.data;
    if (!(node instanceof Element)) return;
    if (isBlock(node)) endLine();
    if (matches(node, "td, th") && node.previousElementSibling) open += " | ";
    if (matches(node, "img[alt]") && standsForText(node)) open += ` ${node.getAttribute("alt")} `;
    if (node.localName === "pre") lines.push(node.textContent);
    else node.childNodes.forEach(visit);
    if (isBlock(node)) endLine();
  };
  visit(copy);
  endLine();
  return lines.join("\n");
}

/** A picture does so in a cell, among words, or as an emoji. Any other only illustrates the text. */
function standsForText(picture: Element): boolean {
  const isAmongWords = [picture.previousSibling, picture.nextSibling].some(
    (node) => node instanceof Text && node.data.trim(),
  );
  return (
    isAmongWords || matches(picture, ":is(td, th) *") || /^(\P{L}+|:\S+:)$/u.test(picture.getAttribute("alt") ?? "")
  );
}
