// Makes the rows of a snapshot whole. A grid with pinned columns draws each row as several elements, which share one
// aria-rowindex, and a table's row lacks the cells that span into it.

import type { TreeNode } from "../wire.gen";
import { MAX_REPEATED, withSpansFilled } from "./spans";

const rowNumbers = new WeakMap<TreeNode, number>();
const spanningCells = new WeakMap<TreeNode, Element>();

export function noteRow(node: TreeNode, row: Element): void {
  rowNumbers.set(node, Number(row.ariaRowIndex));
}

/** Takes a grid's children. If any row is split, it returns them with each row whole, under the ref of its first piece. */
export function joinSplitRows(children: TreeNode[]): TreeNode[] {
  const pieces: TreeNode[] = [];
  const withoutRows = (nodes: TreeNode[]): TreeNode[] =>
    nodes.flatMap((node) => {
      if (!rowNumbers.has(node))
        return node.role === "generic" && node.children ? { ...node, children: withoutRows(node.children) } : node;
      pieces.push(node);
      return [];
    });
  const others = withoutRows(children);
  const rows = Map.groupBy(pieces, (piece) => rowNumbers.get(piece) ?? 0);
  if (rows.size === pieces.length) return children;
  const joined = [...rows]
    .sort(([a], [b]) => a - b)
    .map(([, row]) => ({ ...(row[0] as TreeNode), children: row.flatMap((piece) => piece.children ?? []) }));
  return [...joined, ...others];
}

export function noteSpanningCell(node: TreeNode, cell: Element): void {
  spanningCells.set(node, cell);
}

/** Takes a table's children, and returns them with each cell in its column. */
export function alignColumns(children: TreeNode[]): TreeNode[] {
  const rows = children.filter(({ role }) => role === "row");
  const cells = rows.map((row) => row.children ?? []);
  const filled = withSpansFilled(cells, (cell) => spanningCells.get(cell), standIn);
  if (filled === cells) return children;
  const aligned = new Map(rows.map((row, i) => [row, { ...row, children: filled[i] }]));
  return children.map((child) => aligned.get(child) ?? child);
}

function standIn(above?: TreeNode): TreeNode {
  const [first, second] = above?.children ?? [];
  const name = second || first?.children ? undefined : first?.name;
  return { role: "cell", children: name && name.length <= MAX_REPEATED ? [{ role: "text", name }] : undefined };
}
