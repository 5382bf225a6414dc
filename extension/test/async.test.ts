import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { Queue, Signal, until, within } from "../src/worker/async";

const never = new Promise<never>(() => {});

test("a signal calls its listeners in order, and not one that is added meanwhile", () => {
  const signal = new Signal<[number]>();
  const heard: string[] = [];
  const off = signal.on((n) => {
    heard.push(`a${n}`);
    signal.on((later) => heard.push(`c${later}`));
  });
  signal.on((n) => heard.push(`b${n}`));
  signal.emit(1);
  off();
  signal.emit(2);
  assert.deepEqual(heard, ["a1", "b1", "b2", "c2"]);
});

test("first resolves with the first pick, even a false one, and stops listening", async (t) => {
  const signal = new Signal<[number]>();
  const pick = t.mock.fn((n: number) => (n === 2 ? false : undefined));
  const picked = signal.first(pick, new AbortController().signal);
  signal.emit(1);
  signal.emit(2);
  assert.equal(await picked, false);
  signal.emit(3);
  assert.equal(pick.mock.callCount(), 2);
});

test("first stops listening when it is aborted", async () => {
  const signal = new Signal<[]>();
  const picked = signal.first(() => assert.fail("it still listens"), AbortSignal.abort(new Error("closed")));
  await assert.rejects(picked, /closed/);
  signal.emit();
});

test("until settles as its work does, and leaves no listener", async () => {
  const { signal } = new AbortController();
  assert.equal(await until(Promise.resolve(1), signal), 1);
  await assert.rejects(until(Promise.reject(new Error("failed")), signal), /failed/);
  await new Promise(setImmediate);
  assert.equal(getEventListeners(signal, "abort").length, 0);
});

test("until rejects with the reason of an abort", async () => {
  const controller = new AbortController();
  const waiting = until(never, within(60_000, controller.signal));
  controller.abort(new Error("cancelled"));
  await assert.rejects(waiting, /cancelled/);
});

test("a queue runs one job at a time, and goes on after a failure", async () => {
  const queue = new Queue();
  const gate = Promise.withResolvers<void>();
  let hasSecondBegun = false;
  const first = queue.run(() => gate.promise);
  const second = queue.run(async () => {
    hasSecondBegun = true;
    return "done";
  });
  await new Promise(setImmediate);
  assert.equal(hasSecondBegun, false);
  gate.reject(new Error("failed"));
  await assert.rejects(first, /failed/);
  assert.equal(await second, "done");
});
