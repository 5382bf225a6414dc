import assert from "node:assert/strict";
import { test } from "node:test";
import { isWaiting, sumOf } from "../src/common/waiting";

const COUNTS = ["requests", "downloads", "timers", "frames", "animations", "transactions"];

test("zeros and absent counts are nothing to wait for", () => {
  assert.equal(isWaiting({ navigation: false, timers: 0, frames: undefined }), false);
  assert.equal(isWaiting(sumOf([])), false);
});

test("counts add up over frames", () => {
  for (const kind of COUNTS) {
    const sum = sumOf([{ [kind]: 2 }, {}, { [kind]: 1 }]);
    assert.equal(sum[kind], 3, kind);
    assert.ok(isWaiting(sum), kind);
  }
});

test("one frame's navigation or load is the tab's", () => {
  for (const kind of ["navigation", "load"]) assert.equal(sumOf([{ [kind]: true }, { [kind]: false }])[kind], true);
});
