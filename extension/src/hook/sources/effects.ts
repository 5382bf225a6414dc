// Notes what an action does that is neither waited for nor seen in the DOM.

import { currentChain, noteSending } from "../cause";
import { wrap, wrapSetter } from "../patch";
import { noteReaction } from "../work";

/** What a player delivers is the action's only once the action has asked for something. */
export function followPlayers(): void {
  const asking = (native: (...args: unknown[]) => unknown, args: unknown[]) => {
    noteSending(currentChain());
    return native(...args);
  };
  for (const name of ["play", "pause"] as const) wrap(HTMLMediaElement.prototype, name, asking);
  wrapSetter(HTMLMediaElement.prototype, "currentTime", asking);
}

/** Effects that leave nothing to wait for, and nothing in the DOM. */
export function noteQuietEffects(): void {
  const noted = (native: (...args: unknown[]) => unknown, args: unknown[]) => {
    noteReaction(currentChain());
    return native(...args);
  };
  wrap(Navigator.prototype, "sendBeacon", noted);
  wrapSetter(Document.prototype, "cookie", noted);
  for (const write of ["setItem", "removeItem", "clear"] as const) wrap(Storage.prototype, write, noted);
  if (window.Clipboard) for (const write of ["write", "writeText"] as const) wrap(Clipboard.prototype, write, noted);
}
