// An MCP server on standard input and output, with the tool `look_up`. Given a file and more names, it has those tools
// too, and records in the file how it was started.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { answer } from "./mcp.js";

const [log, ...names] = process.argv.slice(2);
const tools = { look_up: "found", ...Object.fromEntries(names.map((name) => [name, `${name} ran`])) };
if (log) appendFileSync(log, `${JSON.stringify({ cwd: process.cwd(), env: process.env })}\n`);

for await (const line of createInterface({ input: process.stdin })) {
  const reply = answer(JSON.parse(line), tools);
  if (reply) console.log(reply);
}
