// Follows a response's body that the page reads as a stream, as Angular, Next.js and chat interfaces do.

import { currentChain, enterChain, isAfterInput, isWatched, pushedChain } from "../cause";
import type { Chain } from "../chain";
import { once, wrap, wrapGetter } from "../patch";
import { beginWork, completeWork, expectAnswer } from "../work";

interface Body {
  chain: Chain;
  /** An event stream may stay open with nothing more to say. */
  isEventStream: boolean;
}

/** The bodies that an action has fetched, by each stream, reader and iterator that is made from them. */
const bodies = new WeakMap<object, Body>();

export function followBodies(): void {
  wrapGetter(Response.prototype, "body", (native, _, response) => {
    const stream = native() as ReadableStream | null;
    if (stream && response.url && isAfterInput() && !bodies.has(stream)) {
      const isEventStream = !!response.headers.get("content-type")?.startsWith("text/event-stream");
      bodies.set(stream, { chain: currentChain(), isEventStream });
      followStreams();
    }
    return stream;
  });
  wrap(ReadableStreamDefaultReader.prototype, "read", (native, args, reader) => {
    if (bodies.has(reader)) return followRead(native, args, reader);
    // What any other stream delivers is the action's only once the action has asked for something.
    const chain = currentChain();
    return (native(...args) as Promise<unknown>).finally(() => enterChain(isWatched(chain) ? chain : pushedChain()));
  });
}

const followStreams = once(() => {
  const iterator: AsyncIterator<unknown> = Object.getPrototypeOf(new ReadableStream().values());
  for (const name of ["getReader", "pipeThrough", "tee", "values", Symbol.asyncIterator] as const) {
    wrap(ReadableStream.prototype, name, (native, args, stream) => {
      const made = native(...args) as object | object[];
      const body = bodies.get(stream);
      if (body) for (const each of [made].flat()) bodies.set(each, body);
      return made;
    });
  }
  wrap(ReadableStream.prototype, "pipeTo", followRead);
  wrap(iterator, "next", followRead);
});

function followRead(native: (...args: unknown[]) => unknown, args: unknown[], source: object): unknown {
  const reading = native(...args) as Promise<unknown>;
  const body = bodies.get(source);
  if (!body) return reading;
  if (!isWatched(body.chain)) return reading.finally(() => enterChain(pushedChain()));
  const link = { ms: 0 };
  const item = body.isEventStream ? expectAnswer(link, body.chain) : beginWork("requests", link, body.chain);
  return reading.finally(() => completeWork(item));
}
