// Lists and calls tools with the official TypeScript SDK, which checks every answer against MCP's schemas.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, url] = process.argv.slice(2);
const client = new Client({ name: "typescript-sdk", version: "1" });
await client.connect(new StdioClientTransport({ command, env: process.env }));

const { tools } = await client.listTools();
console.log(tools.map((tool) => tool.name).join(" "));
for (const [name, args] of [
  ["browser_snapshot", {}],
  ["browser_navigate", { url }],
  ["browser_click", { target: "text=Go" }],
  ["browser_screenshot", { format: "jpeg" }],
]) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  console.log(isError ? "isError" : "ok", ...content.map((part) => part.text ?? part.mimeType));
}
await client.close();
