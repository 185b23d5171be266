// Usage: node client.js BINARY ARGUMENTS...
// Lists the server's tools, calls "fetch" with each JSON argument, and prints
// what came back for the Go test to judge.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...calls] = process.argv.slice(2);
const client = new Client({ name: "webfetch-test", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp"] }));
const { tools } = await client.listTools();
const results = [];
for (const call of calls) {
  results.push(await client.callTool({ name: "fetch", arguments: JSON.parse(call) }));
}
await client.close();
console.log(JSON.stringify({ tools, results }));
