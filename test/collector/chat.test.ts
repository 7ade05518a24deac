import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { getCollector } from "../../src/api.ts";

it("has a form for a chat that is short, and valid sh", () => {
  const script = getCollector({ chat: true });
  expect(script.length).toBeLessThanOrEqual(2000);
  expect(spawnSync("sh", ["-n"], { input: script }).status).toBe(0);
});
