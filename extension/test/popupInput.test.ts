import assert from "node:assert/strict";
import { test } from "node:test";
import { parsePairingCode, parseProfileName, parseSite } from "../src/worker/popupInput";

test("a site is read from whatever the person pastes", () => {
  for (const text of ["bank.test", " Bank.Test. ", "*.bank.test", "https://ada@bank.test:8443/login?next=/"]) {
    assert.equal(parseSite(text), "bank.test");
  }
  assert.equal(parseSite("bücher.test"), "xn--bcher-kva.test");
  for (const text of ["", "*", "two words"]) assert.throws(() => parseSite(text), /Enter a site/);
});

test("a profile's name is one that a setting can give", () => {
  assert.equal(parseProfileName(" Work-2 "), "work-2");
  assert.equal(parseProfileName(""), undefined);
  for (const text of ["Live", "two words", "x".repeat(31)]) assert.throws(() => parseProfileName(text), /Use up to/);
});

test("a pairing code survives changes of case and spacing", () => {
  const secret = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  assert.deepEqual(parsePairingCode(" 4100 abcdefghijklm-NOPQRSTUVWXYZ "), { port: 4100, secret });
  for (const code of [secret, `70000-${secret}`, `4100-${secret.slice(1)}`, `4100-${secret}A`]) {
    assert.throws(() => parsePairingCode(code), /not a pairing code/);
  }
});
