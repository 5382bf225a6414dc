// A snapshot as its difference from the one before, so that an action's reply costs what its change does.
// internal/wire describes the form, at Node.

import type { TreeNode } from "../wire.gen";

const NONE: never[] = [];

export function patchOf(now: TreeNode[], before: TreeNode[]): TreeNode[] {
  const shorter = Math.min(now.length, before.length);
  let [start, end] = [0, 0];
  while (start < shorter && isSame(now[start], before[start])) start++;
  while (start + end < shorter && isSame(now.at(-1 - end), before.at(-1 - end))) end++;

  const patch: TreeNode[] = [];
  const keep = (index: number, count: number) => {
    const last = patch.at(-1);
    if (last?.count && (last.from ?? 0) + last.count === index + 1) last.count += count;
    else if (count) patch.push({ role: "", from: index + 1, count });
  };
  keep(0, start);
  // The last index comes first, so that pop gives like nodes in their order.
  const indices = Array.from({ length: before.length - end - start }, (_, i) => before.length - end - 1 - i);
  const unused = Map.groupBy(indices, (index) => keyOf(before[index] as TreeNode));
  for (const node of now.slice(start, now.length - end)) {
    const index = unused.get(keyOf(node))?.pop();
    const earlier = index === undefined ? undefined : before[index];
    if (index === undefined || !earlier) patch.push(node);
    else if (isSame(node, earlier)) keep(index, 1);
    else patch.push({ ...node, from: index + 1, children: patchOf(node.children ?? [], earlier.children ?? []) });
  }
  keep(before.length - end, end);
  return patch;
}

export function areSame(a: TreeNode[] = NONE, b: TreeNode[] = NONE, withFrames = false): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!isSame(a[i], b[i], withFrames)) return false;
  return true;
}

/** The server puts each frame's content into its node, so a patch never keeps one. */
function isSame(a: TreeNode | undefined, b: TreeNode | undefined, withFrames = false): boolean {
  if (!a || !b || (a.role === "iframe" && !withFrames)) return false;
  return a === b || (haveSameLine(a, b) && areSame(a.children, b.children, withFrames));
}

function haveSameLine(a: TreeNode, b: TreeNode): boolean {
  const isAlike = a.role === b.role && a.name === b.name && a.ref === b.ref && a.control === b.control;
  const holdsTheSame = a.value === b.value && a.length === b.length && a.placeholder === b.placeholder;
  return isAlike && holdsTheSame && a.url === b.url && a.frame === b.frame && haveSameStates(a.states, b.states);
}

function haveSameStates(a: string[] = NONE, b: string[] = NONE): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function keyOf({ ref, role, name }: TreeNode): string | number {
  return ref ?? `${role} ${name}`;
}
