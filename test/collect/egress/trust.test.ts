import { X509Certificate } from "node:crypto";
import { describe, expect, it } from "vitest";
import { certificate } from "../../support/certificates.ts";
import { added, authority, HOST, probe, received, shipped, stranger, tlsServer } from "../../support/egress.ts";

describe("a chain is judged by trust", () => {
  it("records a private one whole, and sends no request", async () => {
    const leaf = certificate(HOST, { issuer: added });
    const { attempt, announcements } = await probe({ ports: { 443: await tlsServer(leaf) } });
    expect(attempt).toMatchObject({
      outcome: "handshake",
      trust: "added",
      problem: undefined,
      address: "192.0.2.1",
      addressFrom: "dns",
      version: "TLSv1.3",
      alpn: "h2",
    });
    expect(attempt.chain).toMatchObject([{ subject: HOST, issuer: "Box Gateway CA" }, { subject: "Box Gateway CA" }]);
    expect(attempt.chain[0].sha256).toBe(
      new X509Certificate(leaf.cert).fingerprint256.replaceAll(":", "").toLowerCase(),
    );
    expect(announcements[0]).toContain(`contacting ${HOST}:443`);
    expect(received).toEqual([]);
  });

  const lapsed = certificate("Lapsed CA", { isAuthority: true, issuer: shipped, expiresInDays: -1 });
  const middle = authority("Middle CA", shipped);
  it.each([
    ["a public root, through an intermediate", [certificate(HOST, { issuer: middle }), middle], "public", undefined],
    ["an untrusted root", [certificate(HOST, { issuer: stranger }), stranger], "none", undefined],
    [
      "a root that borrows a public one's name",
      [certificate(HOST, { issuer: authority("Shipped Root") }), shipped],
      "none",
      undefined,
    ],
    ["an expired leaf", [certificate(HOST, { issuer: added, expiresInDays: -1 })], "added", "expired"],
    ["an expired intermediate", [certificate(HOST, { issuer: lapsed }), lapsed], "public", "expired"],
    [
      "an expired cross-signature that is not needed",
      [
        certificate(HOST, { issuer: middle }),
        middle,
        certificate("Shipped Root", { isAuthority: true, keyOf: shipped, issuer: stranger, expiresInDays: -1 }),
      ],
      "public",
      undefined,
    ],
    ["another host's leaf", [certificate("other.example", { issuer: added })], "added", "issued for another name"],
  ])("%s", async (_name, chain, trust, problem) => {
    expect((await probe({ ports: { 443: await tlsServer(...chain) } })).attempt).toMatchObject({ trust, problem });
  });
});
