// A page may replace a global, as Zone.js does Promise, or use its name for something of its own. The build makes every
// mention of one in the hook mean what builtIn returned as the hook started. This file reaches them through window alone.

const globals = window as unknown as Record<string, unknown>;
/** These work as well from another window. */
const PORTABLE = ["Map", "Set", "WeakMap", "WeakSet", "WeakRef", "Proxy", "URLSearchParams"];

/** Other ways to the same thing. A class is the prototype of its subclasses. */
const OTHER_WAYS: Record<string, () => unknown> = {
  Promise: () => (async () => {})().constructor,
  URL: () => globals.webkitURL,
  Element: () => window.Object.getPrototypeOf(globals.SVGElement),
  Node: () => window.Object.getPrototypeOf(globals.CharacterData),
  Event: () => window.Object.getPrototypeOf(globals.UIEvent),
  performance: () => (window.performance instanceof window.Performance ? window.performance : PLAIN_PERFORMANCE),
};
const PLAIN_PERFORMANCE = { now: () => new window.UIEvent("").timeStamp, getEntriesByType: () => [] };

let spare: Record<string, unknown> | undefined;

/** A hook that comes after the page's scripts may find the name taken, and then looks for the original elsewhere. */
export function builtIn(name: string): unknown {
  if (OTHER_WAYS[name]) return OTHER_WAYS[name]();
  const found = globals[name];
  const isTaken = PORTABLE.includes(name) && !(typeof found === "function" && `${found}`.includes("[native code]"));
  return isTaken ? (spareGlobals()[name] ?? found) : found;
}

function spareGlobals(): Record<string, unknown> {
  if (spare) return spare;
  const frame = window.document.documentElement.appendChild(window.document.createElement("iframe"));
  const other = frame.contentWindow as unknown as typeof globals;
  const taken: typeof globals = {};
  try {
    for (const name of PORTABLE) taken[name] = other[name];
  } catch {
    // A sandboxed page cannot reach its own frames.
  }
  frame.remove();
  spare = taken;
  return spare;
}
