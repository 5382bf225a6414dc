// A grid with pinned columns draws each row as several elements, which share one aria-rowindex.

import type { TreeNode } from "../wire.gen";

const rowNumbers = new WeakMap<TreeNode, number>();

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
