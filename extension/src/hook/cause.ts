// Which chain the code now running belongs to.
//
// Code that no known callback began, such as an event handler or a module that has just arrived, counts as the action's.
// So the page's own work is recognised by its callbacks: timers, frames, requests, storage and message channels,
// and what a server, a worker or a player pushes unasked.

import { beginChain, type Chain, extendChain, LONGEST_LOOP_MS } from "./chain";
import { now } from "./clock/loop";
import { isHookedLate } from "./context";

/** How many turns of the microtask queue still belong to the callback that began them. */
const MICROTASK_DEPTH = 120;
const PUSHERS = ["WebSocket", "EventSource", "Worker", "BroadcastChannel"];

// Taken now, before the page or the hook itself replaces it.
export const currentEvent = Object.getOwnPropertyDescriptor(window, "event")?.get?.bind(window);

interface Sent {
  chain: Chain;
  /** The watch has sent a message to a socket or a worker, which is how those are asked to push. */
  hasAsked: boolean;
  firstPushAt?: number;
}

/** Numbers the current watch; 0 while there is none. A document starts out watched. */
let watch = 1;
let lastWatch = 1;
let wasActedOn = false;
/**
 * Input to another origin's frame reaches this one only by events. So if this one has timers from before the hook came,
 * code that runs outside an event is theirs.
 */
let needsEvent = false;
/** What the watch has last sent. What is pushed from then on may be the answer. */
let sent: Sent | undefined = { chain: beginChain(watch), hasAsked: false };
let running: Chain | undefined;
/** The chain that handlers belong to, by their event or by its target. */
const handled = new WeakMap<object, Chain>();

export function beginWatch(): void {
  watch = ++lastWatch;
  sent = undefined;
  wasActedOn = true;
  needsEvent = false;
}

/** For a script, or input to another frame. The frame's own polls must not be taken for what that caused. */
export function watchIfUnwatched(): void {
  if (watch) return;
  watch = ++lastWatch;
  sent = undefined;
  needsEvent = isHookedLate && window !== top && !window.frameElement;
}

/** The agent's script is about to run in this frame. */
export function noteScript(): void {
  needsEvent = false;
}

export function noteSending(chain: Chain, isAsking = false): void {
  if (isWatched(chain)) sent = { chain, hasAsked: isAsking || !!sent?.hasAsked };
}

export function endWatch(): void {
  watch = 0;
}

export function hasBeenActedOn(): boolean {
  return wasActedOn;
}

export function isWatched(chain: Chain): boolean {
  return watch > 0 && chain.watch === watch;
}

export function currentChain(): Chain {
  if (!watch) return beginChain(0);
  const event = running ? undefined : (currentEvent?.() as Event | undefined);
  const chain = running ?? (event && (handled.get(event) ?? handled.get(event.target ?? event)));
  if (!chain) return isPush(event) ? pushedChain() : beginChain(needsEvent && !event ? 0 : watch);
  return isWatched(chain) ? chain : beginChain(0);
}

/** The chain of something that arrives by itself. Unasked or endless, it may be a feed, and is cut off like a loop. */
export function pushedChain(): Chain {
  if (!sent || !watch) return beginChain(0);
  if (!wasActedOn) return beginChain(watch);
  sent.firstPushAt ??= now();
  const chain = extendChain(sent.chain, { ms: 0, repeats: !sent.hasAsked });
  return now() - sent.firstPushAt > LONGEST_LOOP_MS ? { ...chain, loopMs: LONGEST_LOOP_MS, isCut: true } : chain;
}

function isPush(event: Event | undefined): boolean {
  // A server gives its events any name that it likes.
  if (event?.target && PUSHERS.includes(Reflect.get(event.target, Symbol.toStringTag))) return true;
  return event?.type === "timeupdate" || (event?.type === "animationiteration" && event.isTrusted);
}

/** Whether the code now running was set off by something older than the watch. */
export function isBackground(): boolean {
  return watch > 0 && !isWatched(currentChain());
}

/** Unlike the opposite of isBackground, it is false while there is no watch. */
export function isCausedByAction(): boolean {
  return isWatched(currentChain());
}

/** Whether an action, and not a load or the page itself, set off the code now running. */
export function isAfterInput(): boolean {
  return wasActedOn && isCausedByAction();
}

/** Attributes the code that runs from here to the end of the task to the chain. */
export function enterChain(chain: Chain): void {
  if (!watch) return;
  running = chain;
  void leaveAfterMicrotasks(chain);
}

/** An await costs a fraction of what queueMicrotask does. */
async function leaveAfterMicrotasks(chain: Chain): Promise<void> {
  for (let depth = 0; depth < MICROTASK_DEPTH && running === chain; depth++) await undefined;
  if (running === chain) running = undefined;
}

/** Attributes the handlers of one event, or of all of a target's events, to the chain. */
export function attributeEvents(source: Event | EventTarget, chain: Chain): void {
  handled.set(source, chain);
}

export function stopAttributing(target: EventTarget): void {
  handled.delete(target);
}

/**
 * The page script asks isBackground by an event, which would take the place of the page's own in window.event. One in a
 * shadow tree does not. https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
 */
export function keepCurrentEvent(channelNode: Node): void {
  const host = document.createElementNS("http://www.w3.org/1999/xhtml", "div");
  host.attachShadow({ mode: "closed" }).append(channelNode);
}
