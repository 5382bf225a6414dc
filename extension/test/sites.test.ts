import assert from "node:assert/strict";
import { test } from "node:test";
// The server is tested against the same file, in internal/origin, which also says what its fields mean.
import cases from "../../internal/origin/testdata/sites.json";
import { allows, allowsEverySite } from "../src/common/sites";
import type { Policy } from "../src/wire.gen";
import { rulesFor } from "../src/worker/siteConditions";

type Condition = chrome.declarativeNetRequest.RuleCondition;

/** https://developer.chrome.com/docs/extensions/reference/api/declarativeNetRequest#type-RuleCondition */
function matches({ requestDomains, regexFilter, urlFilter, ...others }: Condition, url: URL): boolean {
  assert.deepEqual(others, {}, "the test cannot evaluate this condition");
  if (urlFilter) assert.match(urlFilter, /^\|[^|*^]+$/, "the test can evaluate only a prefix");
  const host = url.hostname.replace(/\.$/, "");
  if (requestDomains && !requestDomains.some((domain) => `.${host}`.endsWith(`.${domain}`))) return false;
  if (regexFilter && !new RegExp(regexFilter, "i").test(url.href)) return false;
  return !urlFilter || url.href.startsWith(urlFilter.slice(1));
}

function passesRules(policy: Policy, address: string): boolean {
  const matching = rulesFor(policy).filter(({ condition }) => matches(condition, new URL(address)));
  const [winner] = matching.sort((a, b) => b.priority - a.priority);
  return winner?.action.type !== "block";
}

for (const { name, policy, allowed, refused, refusedOnlyByRequestRules = [] } of cases) {
  const addresses = [...allowed, ...refusedOnlyByRequestRules, ...refused];

  test(`the extension's check, with ${name}`, () => {
    const found = addresses.filter((address) => !allows(policy, address));
    assert.deepEqual(found, refused);
    assert.equal(allowsEverySite(policy), refused.length === 0);
  });

  test(`the request rules, with ${name}`, () => {
    const found = addresses.filter((address) => !passesRules(policy, address));
    assert.deepEqual(found, [...refusedOnlyByRequestRules, ...refused]);
  });
}

test("a blob or a page's source belongs to its site, and a blank page to none", () => {
  const policy = { allowed: { domains: ["shop.test"], origins: [] }, blocked: { domains: [], origins: [] } };
  for (const address of ["about:blank", "data:text/html,hi", "blob:https://shop.test/1"]) {
    assert.ok(allows(policy, address), address);
  }
  for (const address of ["blob:https://bank.test/1", "view-source:https://bank.test/", "file:///notes.txt"]) {
    assert.ok(!allows(policy, address), address);
  }
});
