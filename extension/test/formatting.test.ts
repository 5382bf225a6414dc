import assert from "node:assert/strict";
import { test } from "node:test";
import { isReformatting } from "../src/page/formatting";

test("a mask's changes are only formatting", () => {
  for (const [given, held] of [
    ["5551234", "555-1234"],
    ["(555) 123-4567", "5551234567"],
    ["4111111111111111", "4111 1111 1111 1111"],
    ["ab1", "AB1"],
    ["1234.5", "$1,234.50"],
    ["12", "12.00"],
    ["-1234", "-1,234"],
    ["31122026", "31.12.2026"],
    ["1231", "12/31"],
  ]) {
    assert.ok(isReformatting(given, held), `${given} as ${held}`);
  }
});

test("a change of meaning is not", () => {
  for (const [given, held] of [
    ["-5", "5"],
    ["5", "-5"],
    ["5", "−5"],
    ["+47 555", "47555"],
    ["1e-5", "1e5"],
    ["1.234", "1234"],
    ["12,5", "125"],
    ["1234", "12.34"],
    ["1234", "12,34"],
    ["5", "0.05"],
    ["100", "1"],
    ["a@b.c", "abc"],
    ["a\nb", "a b"],
    ["    b", " b"],
    ["\tb", "b"],
    ["", ""],
    ["abc", "ab"],
  ]) {
    assert.ok(!isReformatting(given, held), `${given} as ${held}`);
  }
});
