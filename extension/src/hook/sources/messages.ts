// Follows the messages that a page sends to a server, a worker or itself. Nothing ties an answer to its question, so the
// next message that arrives on the same line is taken for it.

import {
  attributeEvents,
  currentChain,
  currentEvent,
  isAfterInput,
  isWatched,
  noteSending,
  pushedChain,
} from "../cause";
import { type Chain, FRAME_MS, REQUEST_MS } from "../chain";
import { report } from "../context";
import { once, wrap, wrapConstructor, wrapGetter } from "../patch";
import { endWork, expectAnswer, noteReaction, type WorkItem } from "../work";

/** A line that has said nothing since an earlier action's message probably only listens, so it gets less time. */
const SILENT_LINE_PATIENCE_MS = 40;
/** A port with more undelivered messages than this is no longer followed. */
const MAX_UNDELIVERED = 1000;

// Taken now, before the page or the hook itself replaces it.
const { addEventListener } = EventTarget.prototype;

/** Each line's last question, until it is answered. during is the event whose handler asked it. */
const questions = new WeakMap<EventTarget, { item: WorkItem; during?: Event; isSilent: boolean }>();

export function followMessages(): void {
  followMessageChannels();
  // A page that was hooked late may have its own idea of a Worker.
  wrap(Worker?.prototype ?? {}, "postMessage", (native, args, worker) => {
    native(...args);
    noteSending(ask(worker, FRAME_MS), true);
  });
  // A broadcast is news for other tabs, and is seldom answered.
  wrap(BroadcastChannel?.prototype ?? {}, "postMessage", (native, args) => {
    native(...args);
    noteSending(currentChain(), true);
  });
  wrap(WebSocket.prototype, "send", (native, args, socket) => {
    native(...args);
    askServer(socket);
  });
  for (const name of ["WebSocket", "EventSource"] as const) {
    if (!window[name]?.prototype) continue;
    wrapConstructor(window, name, (construct, args) => {
      const line = construct(...args) as EventTarget;
      askServer(line);
      return line;
    });
  }
}

function askServer(line: EventTarget): void {
  const chain = ask(line, REQUEST_MS);
  noteReaction(chain);
  noteSending(chain, true);
}

/** Has settling wait for the line's next message, if an action is asking. Returns the chain that the answer continues. */
function ask(line: EventTarget, ms: number): Chain {
  const chain = currentChain();
  if (!isAfterInput() || !(line instanceof EventTarget)) return chain;
  const [last, during] = [questions.get(line), currentEvent?.()];
  const isSilent = !!last && during?.target !== line && (last.isSilent || !isWatched(last.item.chain));
  const item = expectAnswer({ ms }, chain, isSilent ? SILENT_LINE_PATIENCE_MS : undefined);
  endWork(last?.item);
  questions.set(line, { item, during, isSilent });
  for (const type of ["message", "error", "close"]) addEventListener.call(line, type, hearAnswer);
  return item.chain;
}

function hearAnswer(this: EventTarget, event: Event): void {
  // The page's handler may have heard this message first, and asked its next question.
  if (questions.get(this)?.during !== event) endQuestion(this);
}

function endQuestion(line: EventTarget): void {
  endWork(questions.get(line)?.item);
  questions.delete(line);
}

/**
 * React and others schedule their work through a message channel. That must not turn a poll into an action, and an
 * action's render is not done while its next slice is on its way.
 */
function followMessageChannels(): void {
  const underway = new WeakMap<MessagePort, Chain[]>();
  const deliveries = new WeakSet<Event>();
  wrapConstructor(window, "MessageChannel", (construct, args) => {
    const channel = construct(...args) as MessageChannel;
    for (const [from, to] of [
      [channel.port1, channel.port2],
      [channel.port2, channel.port1],
    ] as const) {
      const chains: Chain[] = [];
      underway.set(from, chains);
      addEventListener.call(to, "message", (event) => {
        // Without a chain, the other end is in a worker or a frame, so this may answer what the watch has sent there.
        attributeEvents(event, chains.shift() ?? underway.get(to)?.findLast(isWatched) ?? pushedChain());
        deliveries.add(event);
        endQuestion(from);
      });
    }
    return channel;
  });
  const notePush = (event: Event) => attributeEvents(event, pushedChain());
  const reportSharedWorker = once(() => report({ sharedWorker: true }));
  wrapGetter(window.SharedWorker?.prototype ?? {}, "port", (native) => {
    const port = native() as MessagePort;
    reportSharedWorker();
    addEventListener.call(port, "message", notePush);
    return port;
  });
  wrap(MessagePort.prototype, "postMessage", (native, args, port) => {
    native(...args);
    const chains = underway.get(port);
    if (!chains) return noteSending(ask(port, FRAME_MS), true);
    // Only a message that follows another lengthens the chain, or a render in each frame would cut an animation short.
    const extended = ask(port, 0);
    const event = currentEvent?.();
    chains.push(event && deliveries.has(event) ? extended : currentChain());
    // Messages to a port that has gone to another frame or a worker never arrive here.
    if (chains.length > MAX_UNDELIVERED) underway.delete(port);
  });
}
