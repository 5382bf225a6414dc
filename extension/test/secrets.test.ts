import assert from "node:assert/strict";
import { test } from "node:test";
// The server is tested against the same file, in internal/redact.
import names from "../../internal/redact/testdata/names.json";
import { isCardNumber, isSecretName } from "../src/page/secretText";

test("the names of secrets mark a field", () => {
  const missed = [...names.secretInBoth, ...names.secretOnlyInFields].filter((name) => !isSecretName(name));
  assert.deepEqual(missed, []);
});

test("ordinary names do not, nor those that are secret only in data", () => {
  assert.deepEqual([...names.ordinary, ...names.secretOnlyInData].filter(isSecretName), []);
});

test("a card's number is known by its length and its check digit", () => {
  for (const value of ["4242424242424242", "4242 4242 4242 4242", "3782-822463-10005", "4222222222222"]) {
    assert.ok(isCardNumber(value), value);
  }
  for (const value of ["", "4242424242424241", "424242424242", "42424242424242424242", "order 4242424242424242"]) {
    assert.ok(!isCardNumber(value), value);
  }
});
