import assert from "node:assert/strict";
import { test } from "node:test";
import { areSame, patchOf } from "../src/page/patch";
import type { TreeNode } from "../src/wire.gen";
import { forSeeds, type Random } from "./support/random";

/** Applies a patch as the comment on wire.Node describes. */
function apply(patch: TreeNode[], before: TreeNode[]): TreeNode[] {
  return patch.flatMap(({ from, count, ...node }) => {
    if (!from) return [node];
    assert.ok(from - 1 + (count ?? 1) <= before.length, "the patch points past the earlier nodes");
    if (count) return before.slice(from - 1, from - 1 + count);
    return [{ ...node, children: apply(node.children ?? [], before[from - 1].children ?? []) }];
  });
}

/** The server does not tell an empty list from a missing one. */
function asReceived(nodes: TreeNode[]): unknown {
  const dropEmpty = (key: string, value: unknown) => (key && Array.isArray(value) && !value.length ? undefined : value);
  return JSON.parse(JSON.stringify(nodes, dropEmpty));
}

/** There are few names and refs, so that many nodes are alike. */
function randomNodes(random: Random, depth: number): TreeNode[] {
  return Array.from({ length: random.below(6) }, () => ({
    role: random.pick(["text", "button", "row", "row", "iframe"]),
    name: random.pick([undefined, "a", "b"]),
    ref: random.pick([undefined, 1 + random.below(8)]),
    children: depth ? randomNodes(random, depth - 1) : undefined,
  }));
}

function edit(random: Random, nodes: TreeNode[]): void {
  const index = random.below(nodes.length || 1);
  const node = nodes[index];
  const move = node ? random.pick(["insert", "remove", "move", "change", "descend", "descend"]) : "insert";
  if (move === "insert") nodes.splice(index, 0, ...randomNodes(random, 1));
  if (move === "remove") nodes.splice(index, 1);
  if (move === "move") nodes.splice(random.below(nodes.length), 0, ...nodes.splice(index, 1));
  if (move === "change") Object.assign(node, random.pick(CHANGES));
  if (move === "descend") {
    node.children ??= [];
    edit(random, node.children);
  }
}

const CHANGES: Partial<TreeNode>[] = [
  { role: "link" },
  { name: "c" },
  { ref: 99 },
  { control: true },
  { states: ["checked"] },
  { value: "typed" },
  { url: "/next" },
  { frame: 2 },
  { children: undefined },
];

test("applying a patch to the earlier tree gives the new one", () => {
  forSeeds(1500, (random) => {
    const before = randomNodes(random, 2);
    const now = structuredClone(before);
    for (let edits = random.below(6); edits > 0; edits--) edit(random, now);
    assert.deepEqual(asReceived(apply(patchOf(now, before), before)), asReceived(now));
  });
});

const rows = (count: number): TreeNode[] => Array.from({ length: count }, (_, i) => ({ role: "row", name: `${i}` }));

test("a patch is as small as its change", () => {
  assert.deepEqual(patchOf(rows(1000), rows(1000)), [{ role: "", from: 1, count: 1000 }]);
  assert.deepEqual(patchOf(rows(1000).with(500, { role: "alert" }), rows(1000)), [
    { role: "", from: 1, count: 500 },
    { role: "alert" },
    { role: "", from: 502, count: 499 },
  ]);
  assert.deepEqual(patchOf([...rows(1000).slice(1), ...rows(1)], rows(1000)), [
    { role: "", from: 2, count: 999 },
    { role: "", from: 1, count: 1 },
  ]);
});

test("a frame is sent again even if it has not changed", () => {
  const tree = [{ role: "main", children: [{ role: "iframe", frame: 2 }] }];
  assert.equal(patchOf(structuredClone(tree), tree)[0].children?.[0].role, "iframe");
  assert.equal(areSame(tree, structuredClone(tree)), false);
  assert.equal(areSame(tree, structuredClone(tree), true), true);
});
