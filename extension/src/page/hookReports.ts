// The hook shares the page's world, so the page can send whatever the hook can. Each report is rebuilt here from the
// parts that it may have. A forged one can then tell a lie about the page, as the page's content can, and do no more.

import { clip } from "../common/lines";
import type { Batch, HookReport } from "../common/report";
import type { Answer, HotKind, Level, Line, Permission } from "../wire.gen";
import { isActivated } from "./activation";

const DIALOGS = ["alert", "confirm", "prompt", "beforeunload", "print", "file picker"];
const LEVELS: Level[] = ["debug", "log", "info", "warn", "error"];
const HOT_KINDS: HotKind[] = ["connected", "coming", "applied", "failed", "broken", "lost"];
const PERMISSIONS: Permission[] = [
  "geolocation",
  "notifications",
  "camera or microphone",
  "screen sharing",
  "device",
  "payment",
  "passkey",
  "clipboard-read",
];
const MAX_ITEMS = 1000;
const MAX_LONG_TEXT = 8 << 10;

type Parts = Record<string, unknown>;

export function checkedReport(sent: unknown): HookReport | undefined {
  const { dialog, chooser, sharedWorker, copied, permission, hot, gesture, batch } = partsOf(sent);
  if (batch) return { batch: batchOf(partsOf(batch)) };
  if (chooser) return { chooser: true };
  if (sharedWorker) return { sharedWorker: true };
  if (copied) return clipOf(partsOf(copied));
  if (permission) {
    const known = oneOf(PERMISSIONS, permission);
    return known && { permission: known };
  }
  // The hook sees only the answers to dialogs. Any other gesture would become a step of the person's flow.
  if (gesture) {
    const { answer, values } = partsOf(gesture);
    const [kind, message] = listOf(values);
    const asked = [oneOf(DIALOGS, kind) ?? "", text(message) ?? ""];
    return { gesture: { kind: "answer", at: Date.now(), answer: answerOf(answer ?? {}), values: asked } };
  }
  if (dialog) {
    const { kind, message, answer, armed } = partsOf(dialog);
    const known = oneOf(DIALOGS, kind);
    return known
      ? { dialog: { kind: known, message: text(message) ?? "", answer: answerOf(answer), armed: !!armed } }
      : undefined;
  }
  const { kind, files, message, frame } = partsOf(hot);
  const known = oneOf(HOT_KINDS, kind);
  const paths = listOf(files).flatMap((file) => text(file) ?? []);
  return known && { hot: { kind: known, files: paths, message: text(message), frame: text(frame) } };
}

/** Chrome lets a frame copy only after a press of its own. */
function clipOf({ text, html }: Parts): HookReport | undefined {
  if (typeof text !== "string" || !isActivated()) return undefined;
  return { copied: { text, html: typeof html === "string" ? html : undefined } };
}

function batchOf({ lines, dropped, fetched, handled, hookedAt, watchedAt }: Parts): Batch {
  return {
    frame: window === top ? undefined : location.href,
    lines: listOf(lines).map((line) => lineOf(partsOf(line))),
    dropped: count(dropped),
    fetched: listOf(fetched)
      .map(listOf)
      .map(([url, causedAt, method]) => [text(url) ?? "", time(causedAt) ?? 0, clip(text(method) ?? "GET", 20)]),
    handled: listOf(handled).map((line) => lineOf(partsOf(line))),
    hookedAt: time(hookedAt),
    watchedAt: time(watchedAt),
  };
}

function lineOf(line: Parts): Line {
  return {
    level: oneOf(LEVELS, line.level) ?? "log",
    text: text(line.text) ?? "",
    stack: text(line.stack),
    count: count(line.count),
    isUncaught: line.isUncaught ? true : undefined,
    isTrace: line.isTrace ? true : undefined,
    at: time(line.at) ?? Date.now(),
    causedAt: time(line.causedAt),
  };
}

function answerOf(answer: unknown): Answer | undefined {
  return answer ? { accept: !!partsOf(answer).accept, text: text(partsOf(answer).text) } : undefined;
}

function partsOf(value: unknown): Parts {
  return typeof value === "object" && value ? (value as Parts) : {};
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value.slice(0, MAX_ITEMS) : [];
}

function oneOf<Choice>(choices: Choice[], value: unknown): Choice | undefined {
  return choices.find((choice) => choice === value);
}

function text(value: unknown): string | undefined {
  return typeof value === "string" ? clip(value, MAX_LONG_TEXT) : undefined;
}

function time(value: unknown): number | undefined {
  return Number.isFinite(value) ? (value as number) : undefined;
}

function count(value: unknown): number {
  return Math.max(0, (time(value) ?? 0) | 0);
}
