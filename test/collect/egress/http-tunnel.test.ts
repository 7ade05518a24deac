import { describe, expect, it } from "vitest";
import { httpProxy } from "../../lab/guest/middleboxes.cjs";
import { certificate } from "../../support/certificates.ts";
import {
  gateway,
  HOST,
  listen,
  PROXY_WITH_LOGIN,
  probe,
  proxy,
  received,
  resetting,
  silent,
  stranger,
  tlsServer,
  toGateway,
} from "../../support/egress.ts";

describe("through a CONNECT proxy", () => {
  it("sends the password to the proxy and stores it nowhere", async () => {
    const requests = [];
    const { report, attempt, connections, announcements } = await probe({
      environment: PROXY_WITH_LOGIN,
      ports: { 3128: await proxy(await gateway(), requests) },
    });
    expect(attempt).toMatchObject({ trust: "added", addressFrom: "proxy", proxy: "192.0.2.9:3128" });
    expect([connections.sort(), requests]).toEqual([
      ["192.0.2.1:443", "192.0.2.9:3128"],
      [`${HOST}:443 Basic ${btoa("me:p@ss planted")}`],
    ]);
    expect(JSON.stringify([report, announcements])).not.toMatch(/planted|bWU6/);
  });

  it.each([
    ["proxy-auth", { HTTPS_PROXY: "192.0.2.9:3128" }, proxy],
    ["proxy-refused", PROXY_WITH_LOGIN, proxy],
    ["reset", PROXY_WITH_LOGIN, resetting],
    ["silent", PROXY_WITH_LOGIN, silent],
    ["bad-proxy", { HTTPS_PROXY: "socks4://192.0.2.9:3128" }, () => undefined],
    [
      "bad-proxy",
      { HTTPS_PROXY: "https://me:x@192.0.2.9:3128" },
      () => tlsServer(certificate("proxy", { issuer: stranger })),
    ],
  ])("can end as %s", async (outcome, settings, start) => {
    expect((await probe({ environment: settings, ports: { 3128: await start() } })).attempt.outcome).toBe(outcome);
    expect(received).toEqual([]);
  });
});

describe("the proxy setting", () => {
  it("waits past interim replies to CONNECT", async () => {
    const reply = "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\nA: b\r\n\r\nHTTP/1.1 200 OK\r\n\r\n";
    const ports = { 1080: await listen(httpProxy(await toGateway(), reply)) };
    expect((await probe({ environment: { HTTPS_PROXY: "192.0.2.9" }, ports })).attempt.outcome).toBe("handshake");
  });
});
