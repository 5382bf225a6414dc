// How the hook writes a page's values: console arguments as a line, and a script's result as JSON.

import "./support/noDocument";
import assert from "node:assert/strict";
import { test } from "node:test";
import { format, framesOf } from "../src/hook/preview";
import { serialise } from "../src/hook/serialise";

const circular: Record<string, unknown> = {};
circular.self = circular;
const shared = { n: 1 };
const throwing = {
  get value() {
    throw new Error("no");
  },
};
const revoked = Proxy.revocable({}, {});
revoked.revoke();

test("console arguments make one line", () => {
  for (const [args, want] of [
    [["a", 1, null, undefined], "a 1 null undefined"],
    [["%s has %d items", "cart", 2.9, "more"], "cart has 2 items more"],
    [["%cred 100%% %s", "color: red"], "red 100% %s"],
    [[{ a: "x", b: [1, { c: { d: 1 } }] }], '{a: "x", b: [1, {c: [Object]}]}'],
    [[new Map([["k", new Set([1])]])], 'Map {"k": Set {1}}'],
    [[new TypeError("bad"), new Uint8Array(4)], "TypeError: bad Uint8Array(4 bytes)"],
    [[throwing], "{value: (getter)}"],
    [[revoked.proxy], "[unreadable]"],
    [[circular], "{self: {self: {self: [Object]}}}"],
  ]) {
    assert.equal(format(args), want);
  }
});

test("a huge console argument makes a short line", () => {
  assert.ok(format([Array(1000).fill(Array(1000).fill("x".repeat(1000)))]).length <= 2001);
});

test("a stack keeps only the page's own frames", () => {
  const stack = "Error: x\n    at hook (chrome-extension://id/hook.js:1:1)\n    at buy (https://shop.test/a.js:2:3)";
  assert.deepEqual(framesOf(Object.assign(new Error(), { stack }), 5), ["at buy (https://shop.test/a.js:2:3)"]);
});

test("any result becomes JSON", () => {
  for (const [value, want] of [
    [{ a: [1, "x", null, true] }, { a: [1, "x", null, true] }],
    [
      [undefined, Number.NaN, 1n, /a/g],
      [null, "NaN", "1n", "/a/g"],
    ],
    [new Map([["k", new Set([1])]]), [["k", [1]]]],
    [new Date(0), "1970-01-01T00:00:00.000Z"],
    [circular, { self: "[circular]" }],
    [
      [shared, shared],
      [{ n: 1 }, { n: 1 }],
    ],
    [throwing, { value: "[unreadable: Error: no]" }],
  ]) {
    assert.deepEqual(serialise(value), { json: JSON.stringify(want), cut: false });
  }
  assert.deepEqual(serialise(undefined), { json: undefined, cut: false });
});

test("a result that is too long, too deep or endless is cut, and is still JSON", () => {
  function* endless() {
    while (true) yield 1;
  }
  const deep = JSON.parse("[".repeat(50) + "]".repeat(50));
  for (const value of ["x".repeat(200_000), deep, endless()]) {
    const { json = "", cut } = serialise(value);
    assert.ok(cut && json.length < 101_000);
    JSON.parse(json);
  }
});
