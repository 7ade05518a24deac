import tls from "node:tls";
import { describe, expect, it } from "vitest";
import { isExempt, proxyIn } from "../../../src/collect/egress/proxy.ts";
import { httpProxy } from "../../lab/guest/middleboxes.cjs";
import { certificate } from "../../support/certificates.ts";
import { added, HOST, listen, probe, toGateway } from "../../support/egress.ts";

describe("through a CONNECT proxy", () => {
  it.each([
    ["example", HOST, true],
    [".example, other", HOST, true],
    ["*", HOST, true],
    ["ample", HOST, false],
    [`${HOST}:8443`, HOST, false],
    ["10.0.0.0/8", "10.1.2.3", true],
  ])("NO_PROXY=%s exempts %s: %s", (NO_PROXY, host, expected) => {
    expect(isExempt({ host, port: 443 }, { NO_PROXY })).toBe(expected);
  });
});

describe("the proxy setting", () => {
  it.each([
    [{ ALL_PROXY: "all:1" }, { host: "all", ports: [1] }],
    [{ all_proxy: "lower:1", ALL_PROXY: "upper:1" }, { host: "lower" }],
    [{ HTTPS_PROXY: "own:1", all_proxy: "all:1" }, { host: "own" }],
    [{ HTTPS_PROXY: "http://p" }, { ports: [1080, 80] }],
    [{ HTTPS_PROXY: "http://p:80/" }, { ports: [80] }],
    [{ HTTPS_PROXY: "https://p" }, { ports: [443] }],
    [{ HTTPS_PROXY: "SOCKS5H://[2001:DB8::9]" }, { scheme: "socks5h", host: "2001:db8::9", ports: [1080] }],
    [{ HTTPS_PROXY: "http://me:12/34@p" }, { problem: "its setting is not a URL" }],
  ])("%j", (environment, expected) => {
    expect(proxyIn(environment)).toMatchObject(expected);
  });

  it.each([
    [1080, ["192.0.2.9:1080"]],
    [80, ["192.0.2.9:1080", "192.0.2.9:80"]],
  ])("with no port, finds a proxy on %i", async (port, dialled) => {
    const ports = { [port]: await listen(httpProxy(await toGateway())) };
    const { attempt, connections } = await probe({ environment: { ALL_PROXY: "192.0.2.9" }, ports });
    expect([attempt.outcome, attempt.proxy, connections]).toEqual([
      "handshake",
      `192.0.2.9:${port}`,
      ["192.0.2.1:443", ...dialled],
    ]);
  });

  it("may name a proxy that speaks TLS", async () => {
    const { key, cert } = certificate("proxy.example", { issuer: added });
    const plain = httpProxy(await toGateway());
    const port = await listen(tls.createServer({ key, cert }, (socket) => plain.emit("connection", socket)));
    const environment = { HTTPS_PROXY: "https://proxy.example" };
    const { attempt } = await probe({ environment, dns: { "proxy.example": ["192.0.2.9"] }, ports: { 443: port } });
    expect(attempt.chain[0].subject).toBe(HOST);
  });
});
