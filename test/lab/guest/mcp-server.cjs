// An MCP server with one tool, which is named after its first argument. With a port it speaks HTTP, and otherwise stdio.
// usage: mcp-server.cjs NAME [PORT]
const [name, port] = process.argv.slice(2);

function answer({ id, method, params }) {
  const results = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name, version: "1" },
    },
    "tools/list": {
      tools: [{ name: `${name}_probe`, description: "A probe", inputSchema: { type: "object", properties: {} } }],
    },
  };
  return id === undefined ? "" : JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} });
}

async function serve(request, response) {
  const reply = request.method === "POST" ? answer(await require("node:stream/consumers").json(request)) : undefined;
  response
    .writeHead(reply === undefined ? 405 : (reply && 200) || 202, { "content-type": "application/json" })
    .end(reply);
}

if (/^\d+$/.test(port)) require("node:http").createServer(serve).listen(port, "127.0.0.1");
else
  require("node:readline")
    .createInterface({ input: process.stdin })
    .on("line", (line) => answer(JSON.parse(line)) && console.log(answer(JSON.parse(line))));
