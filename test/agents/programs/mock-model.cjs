// A model that asks once for its shell tool to run the command in /run/command, and otherwise keeps its client waiting.
// It answers in the format of OpenAI's chat API, or of Vercel's gateway.
const fs = require("node:fs");
const http = require("node:http");

const SHELL_TOOL = /^(?:bash|shell|run_shell_command|run_commands?|execute_command)$/i;
const TEN_MINUTES_MS = 590_000;

function takeCommand() {
  if (!fs.existsSync("/run/command")) return undefined;
  const command = fs.readFileSync("/run/command", "utf8").trim();
  fs.rmSync("/run/command");
  return command;
}

/** Fills in those parameters that the tool has. A scan is slow under emulation, so each time limit is raised. */
function argumentsFor(tool, command) {
  const { properties } = tool.parameters ?? tool.inputSchema;
  const isInSeconds = /second/i.test(properties.timeout?.description) && !/milli/i.test(properties.timeout.description);
  const values = {
    command,
    description: "Scan the box",
    is_background: false,
    timeout: isInSeconds ? TEN_MINUTES_MS / 1000 : TEN_MINUTES_MS,
    initial_wait: 500,
  };
  return JSON.stringify(Object.fromEntries(Object.entries(values).filter(([name]) => name in properties)));
}

function sendJson(response, body) {
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function sendChat(response, isStream, message, reason) {
  const reply = { id: "1", created: 1, model: "mock" };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  if (!isStream) {
    const choices = [{ index: 0, message, finish_reason: reason }];
    return sendJson(response, { ...reply, object: "chat.completion", choices, usage });
  }
  const chunks = [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason: reason }], usage },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const chunk of chunks)
    response.write(`data: ${JSON.stringify({ ...reply, object: "chat.completion.chunk", ...chunk })}\n\n`);
  response.end("data: [DONE]\n\n");
}

function answer({ tools = [], prompt, stream }, response) {
  const shell = tools.map((tool) => tool.function ?? tool).find(({ name }) => SHELL_TOOL.test(name));
  // An agent may ask for a title before it starts its work.
  if (!tools.length && fs.existsSync("/run/command"))
    return sendChat(response, stream, { role: "assistant", content: "ok" }, "stop");
  const command = shell && takeCommand();
  if (!command)
    return console.log("No answer, to an agent with", tools.map((tool) => (tool.function ?? tool).name).join());
  const [name, input] = [shell.name, argumentsFor(shell, command)];
  if (prompt)
    return sendJson(response, {
      content: [{ type: "tool-call", toolCallId: "1", toolName: name, input }],
      finishReason: { unified: "tool-calls" },
      usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
      warnings: [],
    });
  const call = { index: 0, id: "1", type: "function", function: { name, arguments: input } };
  sendChat(response, stream, { role: "assistant", content: null, tool_calls: [call] }, "tool_calls");
}

const server = http.createServer(async (request, response) => {
  const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
  console.log(request.method, request.url, JSON.stringify(body.messages?.at(-1) ?? "").slice(0, 400));
  if (request.method === "POST") answer(body, response);
  else sendJson(response, { object: "list", data: [{ id: "mock", object: "model" }] });
});
server.requestTimeout = 0;
server.listen(9999, "127.0.0.1");
