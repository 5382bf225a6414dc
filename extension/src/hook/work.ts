// Keeps the list of what the page is waiting for, each item with the chain that it belongs to: timers, frames, requests
// and IndexedDB. It lies above the clock, and has no say in when anything runs. workSources.ts fills the list.

import type { HookWork, WorkQuery } from "../common/channel";
import { beginWatch, currentChain, enterChain, isWatched, noteSending } from "./cause";
import { type Chain, extendChain, type Link, LONGEST_TIMER_MS } from "./chain";
import { now } from "./clock/loop";
import { channel } from "./context";
import { installed } from "./patch";

/** Nearly every page starts timers as it loads. Once it shows something, only the first moments of them matter. */
const LOADING_CHAIN_MS = 50;

type Kind = "timers" | "frames" | "requests" | "transactions";

export interface WorkItem {
  kind: Kind;
  chain: Chain;
  began: number;
  ms: number;
}

const pending = new Set<WorkItem>();
let reacted = false;
let leaving: { at: number; calledOff?: AbortSignal } | undefined;
let pointerMovedAt = 0;
let isAwaited = false;

export function watchWork(): void {
  beginWatch();
  reacted = false;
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
  const isWorthWaitingFor = ({ kind, chain, began, ms }: WorkItem) => {
    // In the middle of a gesture, a loop that follows the pointer gets one more turn.
    if (isDwelling && chain.loopMs) return began <= pointerMovedAt && ms <= LONGEST_TIMER_MS;
    if (isShowing && (kind === "timers" || kind === "frames"))
      return chain.totalMs <= LOADING_CHAIN_MS && !chain.loopMs;
    return !chain.isCut;
  };
  const work = { timers: 0, frames: 0, requests: 0, transactions: 0, later: false, goesOn: false };
  for (const item of pending) {
    if (!isWatched(item.chain)) continue;
    if (isWorthWaitingFor(item)) work[item.kind]++;
    else if (item.kind === "timers") work.later = true;
    else if (item.kind === "requests") work.goesOn = true;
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
