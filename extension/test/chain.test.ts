import assert from "node:assert/strict";
import { test } from "node:test";
import { beginChain, extendChain, type Link } from "../src/hook/chain";
import { forSeeds } from "./support/random";

/** How many links settling waits for, in a chain that never ends. */
function linksFollowed(linkAt: (index: number) => Link): number {
  let chain = beginChain(1);
  for (let index = 0; index < 10_000; index++) {
    chain = extendChain(chain, linkAt(index));
    if (chain.isCut) return index;
  }
  return Number.POSITIVE_INFINITY;
}

for (const [name, linkAt, want] of [
  ["a timeout", () => ({ ms: 601 }), 0],
  ["the longest debounces", (index) => ({ ms: 600, identity: `step ${index}` }), 2],
  ["different short steps", (index) => ({ ms: 100, identity: `step ${index}` }), 12],
  ["a poll", () => ({ ms: 100, identity: "poll" }), 4],
  ["a poll of two steps", (index) => ({ ms: 100, identity: `step ${index % 2}` }), 5],
  ["an interval", () => ({ ms: 100, repeats: true }), 3],
  ["a slow interval", () => ({ ms: 500, repeats: true }), 0],
  ["an animation loop", () => ({ ms: 17, identity: "draw" }), 21],
  ["nameless steps without delay", () => ({ ms: 0 }), 300],
] satisfies [string, (index: number) => Link, number][]) {
  test(`settling follows ${name} for ${want} links`, () => assert.equal(linksFollowed(linkAt), want));
}

test("the page's own work is not measured", () => {
  assert.deepEqual(extendChain(beginChain(0), { ms: 5000, identity: "poll" }), beginChain(0));
});

test("a chain stays cut, keeps its watch, and is not changed by its branches", () => {
  forSeeds(200, (random) => {
    let chain = beginChain(7);
    for (let step = 0; step < 301; step++) {
      const before = { ...chain, identities: [...chain.identities] };
      const link = { ms: random.pick([0, 0, 17, 60, 700]), identity: random.pick([undefined, "a", `step ${step}`]) };
      const next = extendChain(chain, link);
      assert.deepEqual(chain, before);
      assert.ok(next.isCut || !chain.isCut);
      chain = next;
    }
    assert.equal(chain.watch, 7);
    assert.ok(chain.isCut);
  });
});
