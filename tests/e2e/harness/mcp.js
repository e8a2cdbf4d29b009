// The protocol of the tests' MCP servers.

/** Answers one JSON-RPC message, or gives nothing for a notification. `tools` maps each name to the text it returns. */
export function answer({ id, method, params }, tools) {
  if (id === undefined) return undefined;
  const results = {
    initialize: () => ({
      protocolVersion: params.protocolVersion,
      capabilities: { tools: {}, resources: {} },
      serverInfo: { name: "test", version: "1" },
    }),
    "tools/list": () => ({
      tools: Object.keys(tools).map((name) => ({ name, description: "Look up", inputSchema: { type: "object" } })),
    }),
    "resources/list": () => ({ resources: [{ uri: "test://rows", name: "rows" }] }),
    "resources/templates/list": () => ({ resourceTemplates: [] }),
    "resources/read": () => ({ contents: [{ uri: params.uri, text: "the rows" }] }),
    "tools/call": () => ({ content: [{ type: "text", text: tools[params.name] }] }),
  };
  const outcome = results[method] ? { result: results[method]() } : { error: { code: -32601, message: method } };
  return JSON.stringify({ jsonrpc: "2.0", id, ...outcome });
}
