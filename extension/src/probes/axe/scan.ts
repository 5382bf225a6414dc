// axe-core, in the isolated world: the page's CSP does not bind it, and the page's own window.axe is another object.

import axe from "axe-core";
import { Fault, finishAnimations, nextTask, refOf } from "../../page/kit";
import type { AxeNode, AxePartial, AxeResults, AxeRule, AxeScanning } from "../../wire.gen";
import { childFrame, resolve } from "../a11y/scope";

const PRELOAD_MS = 2000;

interface Scan {
  frame: number;
  options: axe.RunOptions;
  /** Every element that a rule looked at. Only those that are reported get a ref. */
  nodes: Element[];
  result?: axe.PartialResult;
}

let last: Scan | undefined;
let running: Promise<unknown> = Promise.resolve();

axe.configure({ noHtml: true });
// Messages reach every world, so this copy would answer the page's own axe as it calls its frames.
axe.frameMessenger({ open: () => undefined, post: () => false });
// A selector for each node that passes is much of a scan's cost. A number in its place leads back to the element.
axe.utils.nodeSerializer.update<axe.SerialDqElement>({
  toSpec: ({ element, ancestry, nodeIndexes }) => {
    const selector = [`${last?.frame}:${(last?.nodes.push(element) ?? 0) - 1}`];
    return { selector, ancestry, nodeIndexes, source: "", xpath: [] };
  },
  mergeSpecs: (node, frame) => ({
    ...node,
    ancestry: [...frame.ancestry, ...node.ancestry] as axe.UnlabelledFrameSelector,
    nodeIndexes: [...frame.nodeIndexes, ...node.nodeIndexes],
  }),
});

/** axe runs one scan at a time, and that of a cancelled call may not have ended. */
export function scan(asked: AxeScanning): Promise<AxePartial> {
  const scanned = running.then(() => unthrottled(() => scanFrame(asked)));
  running = scanned.catch(() => undefined);
  return scanned;
}

async function scanFrame({ frame, rules, scope, context: given }: AxeScanning): Promise<AxePartial> {
  const context = (given ?? resolve(scope)) as axe.ContextObject;
  // Preloading the CSSOM fetches every cross-origin style sheet again, for the sake of one rule.
  const assets = rules.includes("css-orientation-lock") ? ["media", "cssom"] : ["media"];
  const options: axe.RunOptions = {
    runOnly: { type: "rule", values: rules },
    preload: { assets, timeout: PRELOAD_MS },
  };
  // Text that fades in would otherwise be judged in the middle of its fade.
  await finishAnimations();
  const frames = axe.utils.getFrameContexts(context, options).map(({ frameSelector, frameContext }) => ({
    ...childFrame(axe.utils.shadowSelect(frameSelector) as Element),
    context: frameContext,
  }));
  const scan: Scan = { frame, options, nodes: [] };
  last = scan;
  const result = await axe.runPartial(context, options);
  if (given) return { result, frames };
  scan.result = result;
  return { frames };
}

export async function finish(below: unknown[]): Promise<AxeResults> {
  if (!last?.result) throw new Fault("PAGE_CHANGED", "the page was replaced during the scan. Run it again.");
  const partials = [last.result, ...below] as axe.PartialResults;
  const results = await axe.finishRun(partials, { ...last.options, resultTypes: ["violations", "incomplete"] });
  return {
    violations: results.violations.map(ruleOf),
    incomplete: results.incomplete.map(ruleOf),
    passed: results.passes.filter(({ id }) => ![...results.violations, ...results.incomplete].some((r) => r.id === id))
      .length,
  };
}

export function refs(numbers: number[]): number[] {
  const nodes = last?.nodes ?? [];
  last = undefined;
  return numbers.map((number) => (nodes[number] ? refOf(nodes[number]) : 0));
}

function ruleOf({ id, impact, help, description, helpUrl, tags, nodes, error }: axe.IncompleteResult): AxeRule {
  return { id, impact: impact ?? "", help, description, helpUrl, tags, nodes: nodes.map(nodeOf), crashed: !!error };
}

/** Any one of the `any` checks would pass the node. The first is the usual way, and the rest only say "nor this". */
function nodeOf({ target, any, all, none }: axe.NodeResult): AxeNode {
  const [frame = 0, node = 0] = String(target[0]).split(":").map(Number);
  return { frame, node, message: [...none, ...all, ...any.slice(0, 1)].map((check) => check.message).join("; ") };
}

/** axe yields with setTimeout(0) after each rule, which a hidden tab puts off for a second or a minute. */
async function unthrottled<T>(work: () => Promise<T>): Promise<T> {
  const throttled = globalThis.setTimeout;
  const prompt = (run: () => void, ms: number, ...rest: unknown[]) =>
    ms === 0 ? void nextTask().then(run) : throttled(run, ms, ...rest);
  globalThis.setTimeout = prompt as typeof setTimeout;
  try {
    return await work();
  } finally {
    globalThis.setTimeout = throttled;
  }
}
