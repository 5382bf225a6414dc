// Runs an agent's script in the page's own world.

import type { Evaluated } from "../wire.gen";
import { noteScript } from "./cause";
import { channel } from "./context";
import { framesOf } from "./preview";
import { serialise } from "./serialise";
import { takeElement } from "./subject";

type Compiled = (element?: Element) => unknown;

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
const NativeFunction = Function;
/** Decided from the source, so that the expression window.open is returned and not called. */
const FUNCTION_SOURCE = /^\s*(async\b\s*)?(function\b|([\w$]+|\([\s\S]*?\))\s*=>)/;

let outcome: { value: unknown } | { thrown: unknown; isUnparsable: boolean } | undefined;
/** Numbers the scripts, so that one which ends after its call has given up is not taken for a later one. */
let latest = 0;

export function beginEval(source: string): string {
  noteScript();
  const subject = takeElement();
  const number = ++latest;
  const start = () => run(source, subject, number);
  try {
    NativeFunction("");
  } catch {
    const token = `offstage:${Math.random()}`;
    window.addEventListener(token, start, { once: true });
    return token;
  }
  start();
  return "";
}

export function takeEvaluated(): Evaluated {
  const taken = outcome ?? { value: undefined };
  outcome = undefined;
  if ("value" in taken) return { ...serialise(taken.value), truthy: !!taken.value };
  const { thrown, isUnparsable } = taken;
  if (!(thrown instanceof Error)) return { thrown: serialise(thrown).json ?? "undefined" };
  return { thrown: [`${thrown.name}: ${thrown.message}`, ...framesOf(thrown, 3)].join("\n    "), isUnparsable };
}

async function run(source: string, subject: Element | undefined, number: number): Promise<void> {
  let ended: typeof outcome;
  let compiled: Compiled | undefined;
  try {
    compiled = compile(source);
    const value = await compiled(subject);
    ended = { value: typeof value === "function" && FUNCTION_SOURCE.test(source) ? await value(subject) : value };
  } catch (thrown) {
    ended = { thrown, isUnparsable: !compiled };
  }
  if (number !== latest) return;
  outcome = ended;
  channel.send("evaluated", null);
}

/** An expression gives its value, statements the value of their last, and a body with return or await what it returns. */
function compile(source: string): Compiled {
  try {
    return AsyncFunction("element", `return (${source.replace(/[\s;]+$/, "")}\n)`) as Compiled;
  } catch {
    const evaluate = NativeFunction("element", "return eval(arguments[1])");
    try {
      evaluate(undefined, `throw null;\n${source}`); // Parses it, and runs none of it.
    } catch (thrown) {
      if (thrown !== null) return AsyncFunction("element", source) as Compiled;
    }
    return (subject) => evaluate(subject, source);
  }
}
