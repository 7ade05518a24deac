const express = require("express");
const OpenAI = require("openai");

const client = new OpenAI();
express()
  .get("/search", async ({ query }, response) =>
    response.json(await client.embeddings.create({ model: "mock", input: query.text })),
  )
  .listen(3000);
