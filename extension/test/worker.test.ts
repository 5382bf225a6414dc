// The worker's rules for claims, pauses and forbidden sites. There is no `chrome` here, so importing dispatch, and with
// it nearly every module of the worker, also shows that none of them touches the browser as it loads.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { accessTo } from "../src/common/sites";
import type { Message } from "../src/wire.gen";
import "../src/worker/badge";
import "../src/worker/controls";
import { dispatch } from "../src/worker/dispatch";
import { mustAllow, mustNotBePaused, policyOf } from "../src/worker/policy";
import { ServerConnection } from "../src/worker/servers";
import { type Agent, agents, controls, migrateControls, type Tab, tabs } from "../src/worker/state";
import { workLeftMs } from "../src/worker/tabs";

const agent: Agent = { id: "a", name: "Ada", graceMs: 0, policy: { blocked: { domains: ["ads.test"], origins: [] } } };

function addTab(more: Partial<Tab>): Tab {
  const handle = tabs.size + 1;
  const tab = { handle, chromeId: handle, calls: 0, notices: [], frames: {}, lastFrame: 1, nextRef: {}, ...more };
  tabs.set(handle, tab);
  return tab;
}

/** Returns the code of the request's failure, if it fails. */
async function failureOf(op: string, tab: number): Promise<string | undefined> {
  let answer: Message | undefined;
  const server = new ServerConnection(1);
  server.agent = agent;
  server.send = async (message) => {
    answer = message;
  };
  await dispatch(server, { id: 1, op, tab });
  assert.ok(answer);
  return answer.error?.code;
}

afterEach(() => {
  tabs.clear();
  agents.clear();
  Object.assign(controls, { paused: false, sites: {} });
});

test("an agent gets nothing from a tab that it does not hold", async () => {
  for (const op of ["tab.network", "page.snapshot", "debugger.command"]) {
    assert.equal(await failureOf(op, addTab({}).handle), "POLICY_DENIED");
    assert.equal(await failureOf(op, addTab({ withheld: true }).handle), "POLICY_DENIED");
    assert.equal(await failureOf(op, addTab({ holder: "b" }).handle), "TAB_CLAIMED");
    assert.equal(await failureOf(op, 99), "TAB_GONE");
  }
  assert.equal(await failureOf("tab.network", addTab({ holder: "a" }).handle), undefined);
});

test("a paused agent may only say who it is and let go", async () => {
  controls.paused = true;
  for (const op of ["hello", "goodbye", "tab.end", "tab.release", "debugger.detach"]) mustNotBePaused(op);
  const { handle } = addTab({ holder: "a" });
  for (const op of ["tabs.list", "tab.begin", "tab.network", "page.click", "log.read", "constructor"]) {
    assert.equal(await failureOf(op, handle), "POLICY_DENIED", op);
  }
});

test("a refusal says whether the person or the server's setting forbids the site", () => {
  controls.sites = { "bank.test": "block" };
  assert.throws(() => mustAllow(agent, "https://www.bank.test/"), /the person has blocked www\.bank\.test/);
  assert.throws(() => mustAllow(agent, "https://ads.test/"), /--block-origin/);
  mustAllow(agent, "https://shop.test/");
});

test("the page clock runs during a call and for a while after, unless the person pauses", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 10_000 });
  const inCall = addTab({ holder: "a", calls: 1 });
  assert.equal(workLeftMs(inCall), 4000);
  assert.equal(workLeftMs(addTab({ holder: "a", calledAt: 9000 })), 3000);
  assert.equal(workLeftMs(addTab({ holder: "a", calledAt: 1000 })), 0);
  assert.equal(workLeftMs(addTab({ calledAt: 9000 })), 0);
  controls.paused = true;
  assert.equal(workLeftMs(inCall), 0);
});

test("the longest name that fits decides, and an answer holds for one agent while its site is one to ask about", () => {
  controls.sites = {
    "bank.test": "block",
    "help.bank.test": "readOnly",
    "mail.test": "ask",
    "admin.mail.test": "block",
  };
  const granted: Agent = {
    ...agent,
    grants: { "mail.test": { answer: "run", at: 0 }, "bank.test": { answer: "run", at: 0 } },
  };
  const hosts = ["www.bank.test", "a.help.bank.test.", "notbank.test", "eu.mail.test", "admin.mail.test", "ads.test"];
  const accessOf = (asker: Agent) => hosts.map((host) => accessTo(policyOf(asker), `https://${host}/`));
  assert.deepEqual(accessOf(agent), ["block", "readOnly", "allow", "ask", "block", "block"]);
  assert.deepEqual(accessOf(granted), ["block", "readOnly", "allow", "allow", "block", "block"]);
});

test("the blocked sites of the first format stay blocked", () => {
  assert.deepEqual(migrateControls({ version: 1, paused: true, blocked: ["bank.test"], name: "work" }), {
    version: 2,
    paused: true,
    name: "work",
    sites: { "bank.test": "block" },
    others: "allow",
  });
});
