// The tools that a page offers through WebMCP. https://webmachinelearning.github.io/webmcp/

import { Fault, messageOf } from "../common/fault";
import type { PageToolCall, PageToolResult, PageTools } from "../wire.gen";
import type { PageRequest } from "./request";

const MAX_TOOLS = 200;
const MAX_RESULT = 1_000_000;

interface RegisteredTool {
  name: string;
  description: string;
  inputSchema?: unknown;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean };
}

interface ModelContext {
  getTools(): Promise<RegisteredTool[]>;
  executeTool(tool: RegisteredTool, input: unknown, options: { signal: AbortSignal }): Promise<string | null>;
}

/** Absent unless the browser has WebMCP turned on, and the page is a secure context. */
function modelContext(): ModelContext | undefined {
  return Reflect.get(Document.prototype, "modelContext", document);
}

export function hasWebMCP(): boolean {
  return window === top && !!modelContext();
}

/** Those of the page, and of its frames of the same origin. A page's policy may forbid them. */
async function registered(): Promise<RegisteredTool[]> {
  return (
    (await modelContext()
      ?.getTools()
      .catch(() => [])) ?? []
  );
}

export async function pageToolNames(): Promise<string[]> {
  return (await registered()).slice(0, MAX_TOOLS).map(({ name }) => name);
}

export async function listPageTools(): Promise<PageTools> {
  const tools = (await registered()).slice(0, MAX_TOOLS).map(({ name, description, inputSchema, annotations }) => ({
    name,
    description,
    inputSchema: typeof inputSchema === "string" ? JSON.parse(inputSchema || "null") : inputSchema,
    readOnly: annotations?.readOnlyHint,
    consequential: annotations?.consequentialHint,
  }));
  return { tools, lacksWebMCP: !modelContext() };
}

export async function callPageTool({ name, args }: PageToolCall, request: PageRequest): Promise<PageToolResult> {
  const context = modelContext();
  const [tool, twin] = (await registered()).filter((other) => other.name === name);
  if (!tool || !context)
    throw new Fault("NOT_FOUND", "the page offers no tool of that name. Leave name out to list its tools.");
  if (twin)
    throw new Fault("AMBIGUOUS", "several of the page's frames offer a tool of that name. Use the page itself.");
  await request.beforeInput();
  try {
    const text = await context.executeTool(tool, args ?? {}, { signal: request.signal });
    return { text: text?.slice(0, MAX_RESULT) ?? "" };
  } catch (error) {
    return { text: "", error: messageOf(error) };
  }
}
