// A chain is what an action set off: a timer that fetches, whose answer asks for a frame, and so on. This file decides
// how far settling follows one. It counts the time that was asked for, not the time that passed, so a busy machine
// gives the same answer as an idle one.

/** A timer up to this long is a debounce or a transition. A longer one is a timeout, and nobody waits for it. */
export const LONGEST_TIMER_MS = 600;
/** How long a whole chain is followed. */
const LONGEST_CHAIN_MS = 1200;
/** How long a chain is followed once it repeats itself. That covers a scripted transition, and cuts off a poll. */
export const LONGEST_LOOP_MS = 350;
/** Even a link without a delay counts for this much, which bounds the depth of a chain. */
const SHORTEST_LINK_MS = 4;

/** What a link counts for, where the page does not say how long it takes. */
export const FRAME_MS = 17;
export const REQUEST_MS = 60;

export interface Chain {
  /** The number of the watch that it began in, or 0 for the page's own work. */
  watch: number;
  totalMs: number;
  /** The part of totalMs since the chain first repeated a link. */
  loopMs: number;
  /** Settling does not wait for this link, or for any that follow from it. */
  isCut: boolean;
  /** What the links so far did. It is dropped once it can decide nothing more. */
  identities: readonly string[];
}

export interface Link {
  ms: number;
  /** Equal for two links that do the same thing, such as a callback's source or a request's address. */
  identity?: string;
  /** It is known to repeat, as an interval does. */
  repeats?: boolean;
}

export function beginChain(watch: number): Chain {
  return { watch, totalMs: 0, loopMs: 0, isCut: false, identities: [] };
}

export function extendChain(chain: Chain, { ms, identity, repeats }: Link): Chain {
  if (!chain.watch) return chain;
  const cost = Math.max(ms, SHORTEST_LINK_MS);
  const isLoop = chain.loopMs > 0 || !!repeats || (!!identity && chain.identities.includes(identity));
  const totalMs = chain.totalMs + cost;
  const loopMs = isLoop ? chain.loopMs + cost : 0;
  const isCut = chain.isCut || ms > LONGEST_TIMER_MS || totalMs > LONGEST_CHAIN_MS || loopMs > LONGEST_LOOP_MS;
  const identities = isLoop || isCut || !identity ? chain.identities : [...chain.identities, identity];
  return { watch: chain.watch, totalMs, loopMs, isCut, identities };
}
