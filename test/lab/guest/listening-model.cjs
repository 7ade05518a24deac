// Keeps the first request that offers tools to the model, in the file that /run/agent names, and never answers it.
const { readFileSync, writeFileSync } = require("node:fs");
const { text } = require("node:stream/consumers");

require("node:http")
  .createServer({ requestTimeout: 0 }, async (request, response) => {
    const body = await text(request);
    if (!/"tools":\[\{/.test(body)) return response.writeHead(404).end("{}");
    writeFileSync(`/run/out/${readFileSync("/run/agent", "utf8").trim()}.request.json`, body);
  })
  .listen(9999, "127.0.0.1");
