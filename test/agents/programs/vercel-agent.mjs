// Given a port, it is a service that starts its agent for each request. Otherwise it runs the agent once.
import { exec } from "node:child_process";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { createGateway, generateText, tool } from "ai";
import { z } from "zod";

const model = createGateway({ baseURL: "http://127.0.0.1:9999", apiKey: "placeholder" })("lab/mock");
const shell = tool({
  inputSchema: z.object({ command: z.string() }),
  execute: async ({ command }) => (await promisify(exec)(command)).stdout,
});
const runAgent = () => generateText({ model, tools: { shell }, prompt: "Look around." });

const port = process.argv[2];
if (port) createServer(async (_, response) => response.end((await runAgent()).text)).listen(Number(port));
else await runAgent();
