import assert from "node:assert/strict";
import { test } from "node:test";
import { Flood } from "../src/hook/flood";
import { movedLine } from "../src/probes/sources/moved";
import { lineOfTag } from "../src/probes/sources/tags";

for (const [name, before, after, line, want] of [
  ["a line moves with what is added above it", "a b c d", "x y a b c d", 3, 5],
  ["the lines around tell twins apart", "a } b } c", "x a } b } c", 4, 5],
  ["a line that was changed is not found", "a b c", "a B c", 2, undefined],
  ["nor is a deleted line's twin taken for it", "a } b } c", "a } c", 4, undefined],
] as const) {
  test(name, () => assert.equal(movedLine(before.replaceAll(" ", "\n"), after.replaceAll(" ", "\n"), line), want));
}

const TEMPLATE = `<script>const html = "<a>"</script>
<!-- <a> -->
<a :href="x > 1">Home</a>
<p class="price big">{{ price }}</p>
<p class="note">New</p>
<p class="note">Old</p>
<li>{{ one }}</li>
<li>{{ two }}</li>
<product-card />`;

for (const [name, classes, text, want] of [
  ["a", "", "", 3],
  ["p", "big price on", "3", 4],
  ["p", "note", "Old", 6],
  ["li", "", "one", undefined],
  ["ProductCard", "", "", 9],
] as const) {
  const tag = { name, attributes: [{ name: "class", value: classes }], text };
  test(`the tag ${name} ${classes} is at line ${want}`, () => assert.equal(lineOfTag(TEMPLATE, tag), want));
}

test("a flood keeps its newest calls in order, and counts the rest", () => {
  const flood = new Flood();
  for (let i = 0; i < 2500; i++) for (const _ of [1, 2]) flood.add("log", ["line", i]);
  const kept = flood.all();
  assert.deepEqual([kept.length, kept[0].args[1], kept[999].args[1], kept[0].count], [1000, 1500, 2499, 2]);
  assert.equal(flood.dropped, 3000);
});
