// The servers behind the relay, and whole messages to and from each.

import { Fault } from "../common/fault";
import { type EventOps, type Frame, MAX_FRAME, MAX_MESSAGE, type Message } from "../wire.gen";
import { Signal, sleep } from "./async";
import * as link from "./link";
import type { Agent, Tab } from "./state";

/** In UTF-16 units, each of which becomes at most three bytes of a frame. */
const PART_LENGTH = Math.floor(MAX_FRAME / 3) - 256;

export class ServerConnection {
  agent?: Agent;
  /** Requests being handled, by id. */
  readonly running = new Map<number, AbortController>();
  private readonly streams = new Map<number, string>();
  /** The requests of calls that are being logged, by id. */
  private readonly traced = new Map<number | undefined, { call: string; began: number }>();
  private lastStream = 0;

  constructor(private readonly number: number) {}

  mustBeAgent(): Agent {
    if (this.agent) return this.agent;
    throw new Fault("NO_BROWSER", 'the server and the extension differ in version. Run "offstage doctor".');
  }

  /** Sends a message whose body is already JSON text. */
  async send(message: Message, body?: string): Promise<void> {
    const { call, began } = this.traced.get(message.id) ?? {};
    this.traced.delete(message.id);
    const head = JSON.stringify(began ? { ...message, call, tookMs: Math.round(performance.now() - began) } : message);
    const text = body === undefined ? head : `${head.slice(0, -1)},"body":${body}}`;
    if (text.length > MAX_MESSAGE) {
      const cause = `the answer is over the link's limit of ${MAX_MESSAGE >> 20} MiB. Ask for less at once.`;
      return this.send({ id: message.id, error: { code: "LIMIT_EXCEEDED", message: cause } });
    }
    const stream = ++this.lastStream;
    let start = 0;
    while (servers.get(this.number) === this) {
      let end = Math.min(start + PART_LENGTH, text.length);
      const splitsSurrogatePair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
      if (splitsSurrogatePair) end--;
      link.send({ peer: this.number, call, part: { stream, text: text.slice(start, end), last: end === text.length } });
      if (end === text.length) return;
      start = end;
      await sleep(0); // Other agents' messages pass between the parts of a long one.
    }
  }

  trace({ id, call }: Message): void {
    if (call) this.traced.set(id, { call, began: performance.now() });
  }

  /** Returns the message that a frame completes, if any. */
  join({ message, part }: Frame): Message | undefined {
    if (!part) return message as Message | undefined;
    const text = (this.streams.get(part.stream) ?? "") + part.text;
    this.streams.set(part.stream, text);
    if (!part.last) return undefined;
    this.streams.delete(part.stream);
    return JSON.parse(text);
  }
}

const servers = new Map<number, ServerConnection>();

export const requestReceived = new Signal<[ServerConnection, Message]>();
/** An agent's last link closed. */
export const agentDisconnected = new Signal<[Agent]>();

/** Sends an event to the tab's holder. */
export function sendEvent<Op extends keyof EventOps>(tab: Tab, op: Op, params: EventOps[Op]["params"]): void {
  for (const server of servers.values()) {
    if (server.agent && server.agent.id === tab.holder) server.send({ op, tab: tab.handle }, JSON.stringify(params));
  }
}

export function sendAgentEvent<Op extends keyof EventOps>(agent: Agent, op: Op, params: EventOps[Op]["params"]): void {
  for (const server of servers.values()) if (server.agent === agent) server.send({ op }, JSON.stringify(params));
}

function dropServer(number: number): void {
  const server = servers.get(number);
  if (!server) return;
  servers.delete(number);
  for (const request of server.running.values()) request.abort();
  const { agent } = server;
  const hasOtherLink = servers.values().some((other) => other.agent === agent);
  if (agent && !hasOtherLink) agentDisconnected.emit(agent);
}

export function installServers(): void {
  link.received.on((frame) => {
    if (frame.peer === undefined) return;
    if (frame.left) return dropServer(frame.peer);
    const server = servers.get(frame.peer) ?? new ServerConnection(frame.peer);
    servers.set(frame.peer, server);
    const message = server.join(frame);
    if (message) server.trace(message);
    if (message?.cancel) server.running.get(message.id ?? 0)?.abort();
    else if (message) requestReceived.emit(server, message);
  });

  link.dropped.on(() => {
    for (const number of [...servers.keys()]) dropServer(number);
  });
}
