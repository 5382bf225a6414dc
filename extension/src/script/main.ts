// What a script of browser_script finds around it. This runs in the server's engine, not in a browser, and has no power
// but to post messages to internal/steps/script, which answers each request by its id.

import { each } from "./each";
import { describeFailure, post, request, settle } from "./host";
import { show } from "./show";

type Methods = Record<string, (args?: unknown) => Promise<unknown>>;

/** The names of the tools, by the names of their methods. */
type Tools = Record<string, string>;

interface Start {
  code: string;
  args: unknown;
  tools: Tools;
}

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

function methodsOf(tools: Tools, tab?: string): Methods {
  const methodOf = (tool: string) => (args?: unknown) => request({ call: { tool, tab, args: args ?? {} } });
  return Object.fromEntries(Object.entries(tools).map(([method, tool]) => [method, methodOf(tool)]));
}

async function start({ code, args, tools }: Start): Promise<void> {
  const browser = {
    ...methodsOf(tools),
    each: each.bind(undefined, (tab) => ({ ...methodsOf(tools, tab), handle: tab })),
  };
  const log = (...values: unknown[]) => post({ log: values.map(show).join(" ") });
  const sleep = (ms: unknown) => request({ sleepMs: Math.max(0, Number(ms) || 0) });
  Object.assign(globalThis, { browser, args, sleep, console: { log, info: log, warn: log, error: log, debug: log } });
  try {
    const value = await new AsyncFunction(code)();
    post({ returned: { json: JSON.stringify(value, plainly) } });
  } catch (error) {
    post({ failed: describeFailure(error) });
  }
}

/** JSON would give these as empty objects, or refuse them. */
function plainly(_: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Error) return describeFailure(value);
  return typeof value === "bigint" ? String(value) : value;
}

Object.assign(globalThis, {
  offstageStart: (json: string) => void start(JSON.parse(json)),
  offstageSettle: (json: string) => settle(JSON.parse(json)),
});
