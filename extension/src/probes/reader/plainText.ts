import { matches, squash, struck } from "../../page/kit";

const BLOCKS =
  /^(div|p|h\d|li|tr|br|hr|dt|dd|blockquote|section|article|header|footer|main|nav|aside|form|ul|ol|table|caption|figure|figcaption|summary|details|fieldset|legend|address)$/;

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
    const isBlock = BLOCKS.test(node.localName) || node.localName === "pre";
    if (isBlock) endLine();
    if (matches(node, "td, th") && node.previousElementSibling) open += " | ";
    if (matches(node, ":is(td, th) img[alt]")) open += ` ${node.getAttribute("alt")} `;
    if (node.localName === "pre") lines.push(node.textContent);
    else node.childNodes.forEach(visit);
    if (isBlock) endLine();
  };
  visit(copy);
  endLine();
  return lines.join("\n");
}
