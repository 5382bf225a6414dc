import assert from "node:assert/strict";
import { test } from "node:test";
import { checkpointOf, restoreCheckpoint } from "../src/worker/checkpoint";
import { type Entry, Journal } from "../src/worker/journal";

const newJournal = () => new Journal(() => {});

function request(journal: Journal, url: string, more: Partial<Entry> = {}): Entry {
  return journal.addRequest({ method: "GET", url, type: "image", began: Date.now(), ended: Date.now(), ...more });
}

test("a document begins one page, however often it is announced", () => {
  const journal = newJournal();
  journal.beginPage("blank", "about:blank");
  journal.beginPage("a", "https://shop.test/");
  journal.beginPage("a", "https://shop.test/");
  assert.deepEqual(
    journal.pages.map(({ url }) => url),
    ["", "https://shop.test/"],
  );
});

test("a new page takes its document, the redirects to it, and the requests that it has already made", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 100 });
  const journal = newJournal();
  journal.beginPage("old", "https://shop.test/");
  request(journal, "https://shop.test/login", { type: "main_frame", chromeId: "1", began: 110 });
  request(journal, "https://shop.test/home", { type: "main_frame", chromeId: "1", began: 120, answered: 130 });
  request(journal, "https://shop.test/before-the-answer", { began: 125 });
  request(journal, "https://shop.test/beacon", { began: 135, documentId: "old" });
  request(journal, "https://shop.test/logo", { began: 135, documentId: "new" });
  journal.beginPage("new", "https://shop.test/home#top");
  const onNewPage = journal.requests.filter(({ page }) => page === journal.page.page);
  assert.deepEqual(
    onNewPage.map(({ url }) => new URL(url).pathname),
    ["/login", "/home", "/logo"],
  );
});

test("only the last three pages are kept, with what they logged", () => {
  const journal = newJournal();
  for (const name of ["a", "b", "c", "d"]) {
    journal.beginPage(name, `https://shop.test/${name}`);
    request(journal, name);
    journal.addIssue({ code: name, details: {}, at: 0 });
    journal.lines.add({ level: "error", text: name, count: 1, at: 0, page: journal.page.page });
  }
  assert.equal(journal.pages.length, 3);
  assert.equal(journal.requests.map(({ url }) => url).join(), "b,c,d");
  assert.equal(journal.issues.map(({ code }) => code).join(), "b,c,d");
  assert.equal(journal.lines.all().length, 3);
});

test("a full journal drops a request that went well, and counts it", () => {
  const journal = newJournal();
  request(journal, "document", { type: "main_frame" });
  request(journal, "missing", { status: 404 });
  request(journal, "refused", { error: "net::ERR_FAILED" });
  request(journal, "open", { ended: undefined });
  for (let i = 0; i < 1000; i++) request(journal, `fine ${i}`);
  const oldest = journal.requests.slice(0, 5).map(({ url }) => url);
  assert.deepEqual(oldest, ["document", "missing", "refused", "open", "fine 4"]);
  assert.equal(journal.page.droppedRequests, 4);
});

test("a checkpoint keeps failures first, holds no headers or bodies, and counts what it leaves out", () => {
  const journal = newJournal();
  request(journal, "missing", { status: 404, exchange: { body: "a body" } });
  for (let i = 0; i < 500; i++) request(journal, `fine ${i}`);
  const checkpoint = checkpointOf(journal, 4000);
  assert.ok(JSON.stringify(checkpoint.requests).length <= 4000);
  assert.ok(!JSON.stringify(checkpoint).includes("a body"));
  assert.equal(checkpoint.requests[0].url, "missing");
  assert.equal(checkpoint.requests.at(-1)?.url, "fine 499");
  assert.equal(checkpoint.pages[0].droppedRequests, 501 - checkpoint.requests.length);
  assert.equal(journal.page.droppedRequests, undefined);
});

test("a restored journal says that it lost sight of open requests, and repeats no id", () => {
  const before = newJournal();
  request(before, "open", { ended: undefined });
  const after = newJournal();
  restoreCheckpoint(after, JSON.parse(JSON.stringify(checkpointOf(before, 4000))));
  assert.equal(after.requests[0].lost, true);
  assert.equal(after.page.restarted, true);
  assert.equal(request(after, "next").id, 2);
});
