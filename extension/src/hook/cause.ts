// Which chain the code now running belongs to.
//
// Code that no known callback began, such as an event handler or a module that has just arrived, counts as the action's.
// So the page's own work is recognised by its callbacks: timers, frames, requests, storage and message channels,
// and what a server, a worker or a player pushes unasked.

import { beginChain, type Chain } from "./chain";
import { report } from "./context";
import { once, wrap, wrapConstructor, wrapGetter } from "./patch";

/** How many turns of the microtask queue still belong to the callback that began them. */
const MICROTASK_DEPTH = 24;
/** A port with more undelivered messages than this is no longer followed. */
const MAX_UNDELIVERED = 1000;
const PUSHERS = ["WebSocket", "EventSource", "Worker", "BroadcastChannel"];

// Taken now, before the page or the hook itself replaces them.
const { queueMicrotask } = window;
const { addEventListener } = EventTarget.prototype;
const currentEvent = Object.getOwnPropertyDescriptor(window, "event")?.get?.bind(window);

/** Numbers the current watch; 0 while there is none. A document starts out watched. */
let watch = 1;
let lastWatch = 1;
let wasActedOn = false;
/** The watch has sent something, so what is pushed from now on may be the answer. */
let expectsPush = true;
let running: Chain | undefined;
/** The chain that handlers belong to, by their event or by its target. */
const handled = new WeakMap<object, Chain>();

export function beginWatch(): void {
  watch = ++lastWatch;
  expectsPush = false;
  wasActedOn = true;
}

/** For a script, or input to another frame. The frame's own polls must not be taken for what that caused. */
export function watchIfUnwatched(): void {
  if (watch) return;
  watch = ++lastWatch;
  expectsPush = false;
}

export function noteSending(chain: Chain): void {
  expectsPush ||= isWatched(chain);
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
  if (!chain) return isPush(event) ? pushedChain() : beginChain(watch);
  return isWatched(chain) ? chain : beginChain(0);
}

/** The chain of something that arrives by itself. */
export function pushedChain(): Chain {
  return beginChain(expectsPush ? watch : 0);
}

function isPush(event: Event | undefined): boolean {
  if (event?.type === "message") return PUSHERS.includes(Reflect.get(event.target ?? {}, Symbol.toStringTag));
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

/** Attributes the code that runs from here to the end of the task to the chain. */
export function enterChain(chain: Chain): void {
  if (!watch) return;
  running = chain;
  let depth = MICROTASK_DEPTH;
  const descend = () => {
    if (running !== chain) return;
    depth--;
    if (depth >= 0) queueMicrotask(descend);
    else running = undefined;
  };
  descend();
}

/** Attributes the handlers of the target's events to the chain. */
export function attributeEvents(target: EventTarget, chain: Chain): void {
  handled.set(target, chain);
}

/**
 * The page script asks isBackground by an event, which would take the place of the page's own in window.event. One in a
 * shadow tree does not. https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
 */
export function keepCurrentEvent(channelNode: Node): void {
  const host = document.createElementNS("http://www.w3.org/1999/xhtml", "div");
  host.attachShadow({ mode: "closed" }).append(channelNode);
}

/** React and others schedule their work through a message channel, which must not turn a poll into an action. */
export function followMessageChannels(): void {
  const underway = new WeakMap<MessagePort, Chain[]>();
  // The other end is in a worker or a frame, so this may answer what the watch has sent there.
  const fromElsewhere = (port: MessagePort) => underway.get(port)?.findLast(isWatched) ?? pushedChain();
  wrapConstructor(window, "MessageChannel", (construct, args) => {
    const channel = construct(...args) as MessageChannel;
    for (const [from, to] of [
      [channel.port1, channel.port2],
      [channel.port2, channel.port1],
    ] as const) {
      const chains: Chain[] = [];
      underway.set(from, chains);
      addEventListener.call(to, "message", (event) => {
        handled.set(event, chains.shift() ?? fromElsewhere(to));
      });
    }
    return channel;
  });
  const notePush = (event: Event) => handled.set(event, pushedChain());
  const reportSharedWorker = once(() => report({ sharedWorker: true }));
  wrapGetter(window.SharedWorker?.prototype ?? {}, "port", (native) => {
    const port = native() as MessagePort;
    reportSharedWorker();
    addEventListener.call(port, "message", notePush);
    return port;
  });
  wrap(MessagePort.prototype, "postMessage", (native, args, port) => {
    native(...args);
    // Messages to a port that has gone to another frame or a worker never arrive here.
    const chains = underway.get(port);
    if (!chains) return noteSending(currentChain());
    chains.push(currentChain());
    if (chains.length > MAX_UNDELIVERED) underway.delete(port);
  });
}
