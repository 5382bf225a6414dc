import assert from "node:assert/strict";
import { test } from "node:test";
import { clip, Lines } from "../src/common/lines";
import type { Level, Line } from "../src/wire.gen";
import { forSeeds } from "./support/random";

const ROOM = 1000;

function line(level: Level, text: string, more: Partial<Line> = {}): Line {
  return { level, text, count: 1, at: 0, ...more };
}

function filled(given: Line[]): { lines: Lines; dropped: Line[] } {
  const dropped: Line[] = [];
  const lines = new Lines(0, (gone) => dropped.push(gone));
  for (const one of given) lines.add(one);
  return { lines, dropped };
}

const summary = (lines: Line[]) => lines.map(({ text, count }) => `${text}×${count}`).join(" ");
const many = (level: Level, count: number) => Array.from({ length: count }, (_, i) => line(level, `${level}${i}`));

for (const [name, given, want] of [
  ["a repeat joins the line before it", [line("log", "a"), line("log", "a")], "a×2"],
  ["a line in between keeps repeats apart", [line("log", "a"), line("log", "b"), line("log", "a")], "a×1 b×1 a×1"],
  ["so does an error in between", [line("log", "a"), line("error", "e"), line("log", "a")], "a×1 e×1 a×1"],
  ["an error joins an equal one anywhere", [line("error", "e"), line("log", "a"), line("error", "e")], "a×1 e×2"],
  ["levels stay apart", [line("log", "a"), line("warn", "a")], "a×1 a×1"],
  ["pages stay apart", [line("error", "e", { page: 1 }), line("error", "e", { page: 2 })], "e×1 e×1"],
  ["stacks stay apart", [line("error", "e", { stack: "f" }), line("error", "e", { stack: "g" })], "e×1 e×1"],
] satisfies [string, Line[], string][]) {
  test(name, () => assert.equal(summary(filled(given).lines.all()), want));
}

test("an error that an action caused stays the action's when the page repeats it", () => {
  const { lines } = filled([line("error", "e", { causedAt: 5 }), line("error", "e")]);
  assert.equal(lines.all()[0].causedAt, 5);
});

test("an error is dropped only when there is nothing else to drop", () => {
  assert.equal(summary(filled([line("error", "e"), ...many("log", ROOM)]).dropped), "log0×1");
  assert.equal(summary(filled([...many("error", ROOM), line("log", "new")]).dropped), "error0×1");
});

test("restored lines keep their order numbers, and new ones follow", () => {
  const saved = filled([line("error", "e"), line("log", "a"), line("log", "a"), line("error", "e")]).lines;
  const lines = new Lines(saved.newest, () => assert.fail("a line was dropped"));
  lines.restore(structuredClone(saved.all()));
  assert.deepEqual(lines.all(), saved.all());
  lines.add(line("log", "b"));
  assert.equal(lines.all().at(-1)?.order, 5);
});

test("every line is either kept or counted as dropped", () => {
  forSeeds(10, (random) => {
    const given = Array.from({ length: 3000 }, () => line(random.pick(["log", "error"]), `${random.below(2000)}`));
    const { lines, dropped } = filled(given);
    const total = [...lines.all(), ...dropped].reduce((sum, { count }) => sum + count, 0);
    assert.equal(total, given.length);
    assert.equal(lines.all().length, ROOM);
    assert.equal(lines.all().at(-1), given.at(-1));
  });
});

test("clip marks only the text that it cuts", () => {
  assert.equal(clip("abc", 3), "abc");
  assert.equal(clip("abcd", 3), "abc…");
});
