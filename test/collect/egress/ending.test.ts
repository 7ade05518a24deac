import tls from "node:tls";
import { describe, expect, it } from "vitest";
import { alerting } from "../../lab/guest/middleboxes.cjs";
import { certificate } from "../../support/certificates.ts";
import { added, HOST, listen, probe } from "../../support/egress.ts";
import { told } from "../../support/fixtures.ts";

describe("a TLS alert", () => {
  const { key, cert } = certificate(HOST, { issuer: added });
  const strict = (options) => () => tls.createServer({ key, cert, ...options });

  it.each([
    ["unrecognized name", undefined, () => alerting(112)],
    ["access denied", undefined, () => alerting(49)],
    ["no application protocol", "443-only", strict({ ALPNProtocols: ["imap"] })],
    ["handshake failure", undefined, strict({ requestCert: true, rejectUnauthorized: true, maxVersion: "TLSv1.2" })],
  ])("is named: %s, for the policy %s", async (problem, policy, server) => {
    const dns = { [HOST]: ["192.0.2.1"], "example.com": ["192.0.2.1"] };
    const { report } = await probe({ survey: true, dns, ports: { 443: await listen(server()) } });
    expect(told(report)).toContain(`${HOST} refused the handshake with a TLS alert (${problem})`);
    expect(report.facts.egress.policy).toBe(policy);
  });
});
