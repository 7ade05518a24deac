import http from "node:http";
import { expect, it } from "vitest";
import { certificate } from "../../support/certificates.ts";
import { added, listen, probe, resetting, silent, tlsServer } from "../../support/egress.ts";

it.each([
  ["reset", resetting],
  ["silent", silent],
  ["answered", () => listen(http.createServer())],
  ["refused", () => undefined],
])("a direct attempt can end as %s", async (outcome, start) => {
  expect((await probe({ ports: { 443: await start() } })).attempt.outcome).toBe(outcome);
});

it("stores no tunnel's host from a certificate", async () => {
  const port = await tlsServer(certificate("cat-dog.ngrok.app", { issuer: added }));
  expect((await probe({ ports: { 443: port } })).attempt.chain[0].subject).toBe("<redacted>.ngrok.app");
});
