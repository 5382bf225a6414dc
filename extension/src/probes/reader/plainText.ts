import { matches, squash, struck } from "../../page/kit";

const BLOCKS =
  /^(div|p|h\d|li|tr|br|hr|dt|dd|blockquote|section|article|header|footer|main|nav|aside|form|ul|ol|table|caption|figure|figcaption|summary|details|fieldset|legend|address|pre|center|dialog|hgroup|menu|search)$/;

const MAX_DATA_LENGTH = 500;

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
  const visit = (node: Node, inCell: boolean): void => {
    if (node instanceof Text) open += node.parentElement?.closest("del") ? struck(node.data) : node.data;
    if (!(node instanceof Element)) return;
    const isCell = matches(node, "td, th");
    const setApart = () => {
      if (inCell && node.localName !== "pre") open += " ";
      else endLine();
    };
    if (isBlock(node)) setApart();
    if (isCell && node.previousElementSibling) open += " | ";
    if (matches(node, "img[alt]") && standsForText(node)) open += ` ${node.getAttribute("alt")} `;
    const staysInRow = isCell ? isInRowOfData(node) : inCell;
    if (node.localName === "pre") lines.push(node.textContent);
    else for (const child of node.childNodes) visit(child, staysInRow);
    if (isBlock(node)) setApart();
  };
  visit(copy, false);
  endLine();
  return lines.join("\n");
}

/** A cell that only lays out a page keeps its lines. */
function isInRowOfData(cell: Element): boolean {
  const hasNeighbour = !!(cell.previousElementSibling ?? cell.nextElementSibling);
  return hasNeighbour && cell.textContent.length <= MAX_DATA_LENGTH && !cell.querySelector("table");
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
