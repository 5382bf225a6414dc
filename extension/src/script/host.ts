// The messages between a script and the server. internal/steps/script/message.go declares the other end.

declare function offstagePost(json: string): void;

export interface Failure {
  code: string;
  message: string;
  line?: number;
}

interface Answer {
  id: number;
  reply: { result?: unknown; error?: Failure; notes?: string[]; sections?: unknown[] };
}

/** The engine calls a function that is made from text "<input>", and puts two lines of its own before the text. */
const SCRIPTS_FRAME = /<input>:(\d+)/;
const LINES_BEFORE = 2;

const { stringify } = JSON;
const waiting = new Map<number, (reply: Answer["reply"]) => void>();
let lastId = 0;

export function post(message: object): void {
  offstagePost(stringify(message));
}

export function request(message: object): Promise<unknown> {
  // Made now, it has the line of the script that made the call.
  const failure = new Error();
  return new Promise((resolve, reject) => {
    const id = ++lastId;
    post({ id, line: lineOf(failure), ...message });
    waiting.set(id, ({ result, error, notes = [], sections }) => {
      if (error) reject(Object.assign(failure, error, { result, notes }));
      else resolve(withHidden(result, { notes, sections }));
    });
  });
}

export function settle({ id, reply }: Answer): void {
  const answer = waiting.get(id);
  waiting.delete(id);
  answer?.(reply);
}

export function describeFailure(thrown: unknown): Failure {
  // Without memory for an error, the engine throws null.
  if (thrown === null) return { code: "SCRIPT_ERROR", message: "InternalError: out of memory" };
  if (!(thrown instanceof Error)) return { code: "SCRIPT_ERROR", message: `it threw ${stringify(thrown)}` };
  const { code } = thrown as { code?: unknown };
  const line = lineOf(thrown);
  return typeof code === "string"
    ? { code, message: thrown.message, line }
    : { code: "SCRIPT_ERROR", message: `${thrown.name}: ${thrown.message}`, line };
}

function lineOf({ stack = "" }: Error): number | undefined {
  const line = SCRIPTS_FRAME.exec(stack)?.[1];
  return line ? Number(line) - LINES_BEFORE : undefined;
}

/** These can be read, but stay out of whatever the script returns. */
function withHidden(result: unknown, hidden: Record<string, unknown>): unknown {
  if (typeof result !== "object" || !result) return result;
  for (const [name, value] of Object.entries(hidden))
    if (!(name in result)) Object.defineProperty(result, name, { value });
  return result;
}
