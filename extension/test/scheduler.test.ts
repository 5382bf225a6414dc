import assert from "node:assert/strict";
import { test } from "node:test";
import { type Job, JobScheduler, PRIORITY } from "../src/hook/clock/scheduler";
import { forSeeds } from "./support/random";

/** A scheduler on a clock that the test moves. */
class Rig {
  now = 0;
  alarm = Number.POSITIVE_INFINITY;
  readonly ran: string[] = [];
  readonly jobs = new JobScheduler(
    () => this.now,
    (time) => {
      this.alarm = time;
    },
  );

  constructor(isRunning = true) {
    this.jobs.setRunning(isRunning);
  }

  add(name: string, due: number, priority: number = PRIORITY["user-visible"]): Job {
    const job = { due, priority, run: () => this.ran.push(name) };
    this.jobs.add(job);
    return job;
  }

  /** Does what the page's loop does: it takes a job only when the scheduler has asked to be woken. */
  advanceTo(time: number): string[] {
    this.now = time;
    while (this.alarm <= this.now) {
      this.jobs.take()?.run();
      this.jobs.arm();
    }
    return this.ran;
  }
}

test("jobs run by due time, then by arrival, and none runs early", () => {
  const rig = new Rig();
  rig.add("late", 20);
  rig.add("first", 10);
  rig.add("second", 10);
  assert.equal(rig.alarm, 10);
  assert.deepEqual(rig.advanceTo(9), []);
  assert.deepEqual(rig.advanceTo(10), ["first", "second"]);
  assert.deepEqual(rig.advanceTo(20), ["first", "second", "late"]);
  assert.equal(rig.alarm, Number.POSITIVE_INFINITY);
});

test("priority decides only among the jobs that are due", () => {
  const rig = new Rig();
  rig.add("idle", 0, PRIORITY.idle);
  rig.add("background", 1, PRIORITY.background);
  rig.add("visible", 2);
  rig.add("blocking", 3, PRIORITY["user-blocking"]);
  rig.add("not due", 9, PRIORITY["user-blocking"]);
  assert.deepEqual(rig.advanceTo(5), ["blocking", "visible", "background", "idle"]);
});

test("a removed job does not run, and its neighbours do", () => {
  const rig = new Rig();
  const [, middle] = ["a", "b", "c"].map((name) => rig.add(name, 5));
  assert.equal(rig.jobs.remove(middle), true);
  assert.equal(rig.jobs.remove(middle), false);
  assert.deepEqual(rig.advanceTo(5), ["a", "c"]);
});

test("a stopped clock leaves each job to its native timer", () => {
  const rig = new Rig(false);
  const job = rig.add("a", 5);
  assert.deepEqual(rig.advanceTo(100), []);
  rig.jobs.nativeFired(job);
  rig.jobs.nativeFired(job);
  assert.deepEqual(rig.ran, ["a"]);
});

test("a job whose native timer fires first still waits for its turn", () => {
  const rig = new Rig();
  rig.add("throttled", 5);
  rig.jobs.nativeFired(rig.add("prompt", 6));
  assert.deepEqual(rig.advanceTo(6), ["throttled", "prompt"]);
});

test("owed jobs run after the clock has stopped, ahead of later native timers", () => {
  const rig = new Rig();
  const [owed, cancelled, later] = ["owed", "cancelled", "later", "not fired"].map((name) => rig.add(name, 5));
  rig.jobs.nativeFired(owed);
  rig.jobs.nativeFired(cancelled);
  rig.jobs.setRunning(false);
  rig.jobs.remove(cancelled);
  rig.jobs.nativeFired(later);
  assert.deepEqual(rig.advanceTo(5), ["owed", "later"]);
});

test("a native timer that fires after its job has run does not run it again", () => {
  const rig = new Rig();
  const job = rig.add("a", 5);
  rig.advanceTo(5);
  rig.jobs.nativeFired(job);
  rig.jobs.setRunning(false);
  assert.deepEqual(rig.advanceTo(6), ["a"]);
});

test("however the two clocks interleave, each job runs once unless it was cancelled", () => {
  forSeeds(500, (random) => {
    const rig = new Rig();
    const expected = new Set<string>();
    const nativeTimers = new Map<Job, string>();
    const fire = (job: Job) => {
      nativeTimers.delete(job);
      rig.jobs.nativeFired(job);
    };
    for (let step = 0; step < 80; step++) {
      const [job, name] = nativeTimers.size ? random.pick([...nativeTimers]) : [];
      const move = random.pick(["add", "add", "cancel", "fire", "switch", "wait"]);
      if (move === "add") {
        nativeTimers.set(rig.add(`job ${step}`, rig.now + random.below(10), random.below(4)), `job ${step}`);
        expected.add(`job ${step}`);
      } else if (move === "cancel" && job) {
        nativeTimers.delete(job);
        if (rig.jobs.remove(job)) expected.delete(name);
      } else if (move === "fire" && job && job.due <= rig.now) {
        fire(job);
      } else if (move === "switch") {
        rig.jobs.setRunning(!rig.jobs.isRunning);
      } else {
        rig.advanceTo(rig.now + random.below(6));
      }
    }
    rig.now += 10;
    for (const job of [...nativeTimers.keys()]) fire(job);
    assert.deepEqual(rig.advanceTo(rig.now).toSorted(), [...expected].sort());
  });
});
