// The page script's half of eval: it knows the refs, and the hook the page's world.

import { ELEMENT_MARK, pointedAt } from "../common/channel";
import { Fault } from "../common/fault";
import type { Evaluated, Script } from "../wire.gen";
import { activate } from "./activation";
import { askHook, hookChannel, showToHook, tabState } from "./hook";
import { elementOf, refOf } from "./refs";

let ended: Promise<Evaluated> | undefined;
let listening: AbortController | undefined;

export function beginEval({ source, ref, refPrefix }: Script): string {
  const channel = hookChannel();
  if (ref) showToHook(elementOf(ref));
  // The expression of a wait is no action.
  if (tabState?.acting) activate();
  listening?.abort();
  listening = new AbortController();
  const { signal } = listening;
  ended = new Promise((resolve) => channel.on("evaluated", () => resolve(take(refPrefix)), signal));
  return askHook("beginEval", source) ?? "";
}

export function awaitEval(): Promise<Evaluated> {
  if (ended) return ended;
  throw new Fault("PAGE_CHANGED", "the page was replaced while the script ran.");
}

function take(refPrefix: string): Evaluated {
  let evaluated: Evaluated = {};
  const elements = pointedAt(() => {
    evaluated = askHook("takeEvaluated", undefined) ?? {};
  });
  const withRef = () => {
    const element = elements.shift();
    return element ? `[ref=${refPrefix}${refOf(element)}]` : "";
  };
  return { ...evaluated, json: evaluated.json?.replaceAll(ELEMENT_MARK, withRef) };
}
