// Keeps the list of what the page is waiting for, each item with the chain that it belongs to: timers, frames, requests,
// answers and IndexedDB. It lies above the clock, and has no say in when anything runs. The files in sources/ fill the list.

import type { HookWork, WorkQuery } from "../common/channel";
import { beginWatch, currentChain, enterChain, isWatched, noteSending } from "./cause";
import { type Chain, extendChain, type Link, LONGEST_TIMER_MS } from "./chain";
import { now } from "./clock/loop";
import { channel } from "./context";
import { installed } from "./patch";

/** Nearly every page starts timers as it loads. Once it shows something, only the first moments of them matter. */
const LOADING_CHAIN_MS = 50;
const ANSWER_PATIENCE_MS = 400;

/** Unlike a request, an answer may never come. */
type Kind = "timers" | "frames" | "requests" | "answers" | "transactions";

export interface WorkItem {
  kind: Kind;
  chain: Chain;
  began: number;
  ms: number;
  /** It is an answer that settling has stopped waiting for. */
  isOverdue?: boolean;
}

const pending = new Set<WorkItem>();
let reacted = false;
let leaving: { at: number; calledOff?: AbortSignal } | undefined;
let pointerMovedAt = 0;
let isAwaited = false;
let setClockTimeout: Window["setTimeout"];

/** Call it once the clock has wrapped setTimeout, and before its timers are counted as the page's work. */
export function takeClockTimeout(): void {
  setClockTimeout = window.setTimeout.bind(window);
}

export function watchWork(): void {
  beginWatch();
  reacted = false;
  for (const item of pending) if (item.kind === "answers") pending.delete(item);
}

/** Notes an effect, which counts if the watch set it off. */
export function noteReaction(chain: Chain): void {
  reacted ||= isWatched(chain);
  noteSending(chain);
}

export function noteLeaving(calledOff?: AbortSignal): void {
  leaving = { at: now(), calledOff };
  reportProgress();
}

export function hasTimerDue(withinMs: number): boolean {
  return pending.values().some(({ kind, began, ms }) => kind === "timers" && began + ms <= now() + withinMs);
}

export function hasRequestSince(time: number): boolean {
  return pending.values().some(({ kind, began }) => kind === "requests" && began >= time);
}

/** Counts what the watch has set off. The page script is told as soon as any of it ends. */
export function countWork({ isDwelling, isShowing }: WorkQuery): HookWork {
  const isWorthWaitingFor = ({ kind, chain, began, ms, isOverdue }: WorkItem) => {
    if (kind === "answers" && (isOverdue || isDwelling)) return false;
    // In the middle of a gesture, a loop that follows the pointer gets one more turn.
    if (isDwelling && chain.loopMs) return began <= pointerMovedAt && ms <= LONGEST_TIMER_MS;
    if (isShowing && (kind === "timers" || kind === "frames"))
      return chain.totalMs <= LOADING_CHAIN_MS && !chain.loopMs;
    return !chain.isCut;
  };
  const work = { timers: 0, frames: 0, requests: 0, transactions: 0, later: false, goesOn: false, unanswered: false };
  for (const item of pending) {
    if (!isWatched(item.chain)) continue;
    if (isWorthWaitingFor(item)) work[item.kind === "answers" ? "requests" : item.kind]++;
    else if (item.kind === "timers") work.later = true;
    // A loop that only reads or computes, as one that decodes a socket's messages does, asks nothing of a server.
    else if (item.kind === "requests") work.goesOn ||= item.ms > 0 || !item.chain.loopMs;
    else if (item.kind === "answers") work.unanswered = true;
  }
  isAwaited = true;
  const leftMsAgo = leaving && !leaving.calledOff?.aborted ? now() - leaving.at : undefined;
  return { ...work, reacted, leftMsAgo };
}

export function listenForPointer(): void {
  const notePointer = () => {
    pointerMovedAt = now();
  };
  for (const type of ["pointermove", "dragover"]) {
    window.addEventListener(type, notePointer, { capture: true, passive: true, signal: installed });
  }
}

export function beginWork(kind: Kind, link: Link, parent = currentChain()): WorkItem {
  const item = { kind, chain: extendChain(parent, link), began: now(), ms: link.ms };
  pending.add(item);
  return item;
}

export function expectAnswer(link: Link, parent = currentChain(), patienceMs = ANSWER_PATIENCE_MS): WorkItem {
  const item = beginWork("answers", link, parent);
  setClockTimeout(() => {
    item.isOverdue = true;
    if (pending.has(item)) reportProgress();
  }, patienceMs);
  return item;
}

export function endWork(item: WorkItem | undefined): void {
  if (!item) return;
  const wasPending = pending.delete(item);
  if (wasPending && isWatched(item.chain)) reportProgress();
}

/** Ends an item whose callback is about to run. */
export function completeWork(item: WorkItem): void {
  enterChain(item.chain);
  endWork(item);
}

function reportProgress(): void {
  if (!isAwaited) return;
  isAwaited = false;
  channel.send("progress", null);
}
