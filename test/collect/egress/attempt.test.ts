import http from "node:http";
import { expect, it } from "vitest";
import { listen, probe, resetting, silent } from "../../support/egress.ts";

it.each([
  ["reset", resetting],
  ["silent", silent],
  ["answered", () => listen(http.createServer())],
  ["refused", () => undefined],
])("a direct attempt can end as %s", async (outcome, start) => {
  expect((await probe({ ports: { 443: await start() } })).attempt.outcome).toBe(outcome);
});
