// Answers the agent's dialogs in Chrome's place. Left to Chrome, one in a hidden tab is dismissed unseen, and one in
// a visible tab stops the page until the person comes.

import { belongsToAgent } from "../common/tabState";
import type { Answer } from "../wire.gen";
import { report, tab } from "./context";
import { wrap } from "./patch";

const MAX_MESSAGE = 2000;

export function installDialogs(): void {
  for (const kind of ["alert", "confirm", "prompt"] as const) {
    wrap(window, kind, (native, args) => {
      const message = String(args[0] ?? "").slice(0, MAX_MESSAGE);
      if (!tab.state) {
        // Too early to know whose tab this is. The report is dropped if it turns out to be the person's.
        const result = native(...args);
        report({ dialog: { kind, message, answer: { accept: result === true || typeof result === "string" } } });
        return result;
      }
      if (tab.state.recording && !belongsToAgent(tab.state)) return recordAnswer(kind, message, native(...args));
      if (!belongsToAgent(tab.state) || tab.state.attached) return native(...args);
      const { accept, text } = answer(kind, message);
      if (kind === "prompt") return accept ? (text ?? String(args[1] ?? "")) : null;
      return kind === "confirm" ? accept : undefined;
    });
  }
}

function recordAnswer<Result>(kind: string, message: string, result: Result): Result {
  const text = typeof result === "string" ? result : undefined;
  const accept = kind === "alert" || result === true || text !== undefined;
  report({ gesture: { kind: "answer", at: Date.now(), answer: { accept, text }, values: [kind, message] } });
  return result;
}

export function answer(kind: string, message: string, given?: Answer): Answer {
  const armed = given ? undefined : tab.state?.armed;
  if (armed && tab.state) tab.state.armed = undefined;
  const chosen = given ?? armed ?? { accept: false };
  report({ dialog: { kind, message, answer: chosen, armed: !!(given ?? armed) } });
  return chosen;
}
