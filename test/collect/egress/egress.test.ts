import http from "node:http";
import { describe, expect, it } from "vitest";
import { outcomesFor } from "../../../src/sources/shared/host-table.ts";
import { httpProxy, replying, socksProxy } from "../../lab/guest/middleboxes.cjs";
import { certificate } from "../../support/certificates.ts";
import {
  gateway,
  HOST,
  listen,
  probe,
  proxy,
  resetting,
  shipped,
  silent,
  tlsServer,
  toGateway,
} from "../../support/egress.ts";
import { reportOn, told } from "../../support/fixtures.ts";

describe("--egress", () => {
  const survey = { targets: [], survey: true, dns: { "example.com": ["192.0.2.1"] } };

  it.each([
    ["open", async () => ({ 443: await gateway(), 80: await listen(http.createServer()) })],
    ["443-only", async () => ({ 443: await gateway(), 80: await silent(), 8443: await resetting() })],
    ["closed", async () => ({ 443: await silent() })],
  ])("tells %s, and takes silence for no answer", async (policy, ports) => {
    expect((await probe({ ...survey, ports: await ports() })).report.facts.egress.policy).toBe(policy);
  });

  it("tells proxy-only, and points out a synthetic DNS answer", async () => {
    const environment = { https_proxy: "http://me:p%40ss%20planted@192.0.2.9:3128" };
    const { report } = await probe({
      ...survey,
      dns: { "example.com": ["198.18.0.7"] },
      environment,
      ports: { 3128: await proxy(await gateway()) },
    });
    expect(told(report)).toMatch(/only through the proxy.*DNS answers with made-up addresses/);
  });

  const http1 = (status) => replying(`HTTP/1.1 ${status}\r\n\r\n`);
  const PROXY = { HTTPS_PROXY: "192.0.2.9:3128" };

  it.each(["403 Forbidden", "302 Found", "400 Bad Request\r\nX-Squid-Error: ERR_INVALID_REQ 0"])(
    "does not take a filter's %j on port 80 for an open port",
    async (status) => {
      const { report } = await probe({ ...survey, ports: { 443: await gateway(), 80: await listen(http1(status)) } });
      expect(told(report, { full: true })).toMatch(
        /got out on port 443.*example\.com:80 .*was answered by a filter's page/s,
      );
    },
  );

  it.each([
    ["an HTTP 403", PROXY, () => http1("403 Forbidden")],
    ["a SOCKS rule", { ALL_PROXY: "socks5h://192.0.2.9:3128" }, () => socksProxy(undefined, { asked: () => 2 })],
    ["a 403 from HTTP_PROXY alone", { HTTP_PROXY: "192.0.2.9:3128" }, () => http1("403 Forbidden")],
    ["a tunnel that is cut", PROXY, () => httpProxy((socket) => socket.once("data", () => socket.destroy()))],
  ])("tells proxy-filtered from %s", async (_name, environment, server) => {
    const { report } = await probe({ ...survey, environment, ports: { 3128: await listen(server()) } });
    expect(report.facts.egress.policy).toBe("proxy-filtered");
  });

  it.each([
    ["its scheme is not", { environment: { ALL_PROXY: "socks4://192.0.2.9" } }],
    ["the proxy proxy:1080 has no address", { environment: { HTTPS_PROXY: "proxy" } }],
    ["is at a cloud metadata address", { environment: { HTTPS_PROXY: "169.254.0.1:3128" } }],
    ["example.com has no address", { dns: {} }],
    ["needs credentials for the proxy", { environment: PROXY }, () => http1("407 Who")],
    ["could not be reached by the proxy (HTTP 503)", { environment: PROXY }, () => http1("503 Down")],
    ["does not speak HTTP", { environment: PROXY }, () => replying("SSH-2.0-x\r\n")],
    ["does not speak SOCKS5", { environment: { ALL_PROXY: "socks5h://192.0.2.9:3128" } }, () => http1("400 Bad")],
    [
      "the proxy 192.0.2.9:3128 accepted the connection and then closed it",
      { environment: PROXY },
      () => replying("HT"),
    ],
  ])("does not say closed where it could not try: %s", async (words, options, server) => {
    const { report } = await probe({ ...survey, ...options, ports: { 3128: server && (await listen(server())) } });
    expect(report.facts.egress.policy).toBeUndefined();
    expect(told(report)).toContain("It is not clear whether traffic can get out");
    expect(told(report)).toContain(words);
  });

  it("says closed, and names the proxy, when that too refuses the connection", async () => {
    const { report } = await probe({ ...survey, environment: PROXY });
    expect(told(report)).toMatch(/No attempt .* got through.*the proxy 192\.0\.2\.9:3128 refused/);
  });

  it("tries the pinned public names and example.com, and nothing else", async () => {
    const { connections } = await probe({ ...survey, hosts: `192.0.2.5 ${HOST} box.internal\n127.0.0.1 localhost` });
    expect(connections.sort()).toEqual(
      ["192.0.2.1", "192.0.2.5"].flatMap((address) => [443, 80, 8443].map((port) => `${address}:${port}`)).sort(),
    );
  });

  it("is offered by a passive report", () => {
    expect(told(reportOn("rented"), { full: true })).toContain("guestscope --egress");
  });
});

describe("--tls where a proxy is set", () => {
  const PROXY = { HTTPS_PROXY: "192.0.2.9:3128" };
  const open = () => tlsServer(certificate(HOST, { issuer: shipped }));
  const filter = () => listen(replying("HTTP/1.1 403 Forbidden\r\n\r\n"));
  const intercepting = async () => listen(httpProxy(await toGateway()));

  it.each([
    ["a filter that can be bypassed", PROXY, open, filter, "allowed", "refused"],
    ["a filter that cannot", PROXY, () => "dropped", filter, "refused", "refused"],
    ["a proxy that intercepts", PROXY, () => "ENETUNREACH", intercepting, "refused", "intercepted"],
    [
      "a proxy that NO_PROXY skips",
      { ...PROXY, NO_PROXY: HOST },
      () => undefined,
      intercepting,
      "refused",
      "intercepted",
    ],
    ["a proxy for plain HTTP", { http_proxy: "192.0.2.9:3128" }, open, intercepting, "allowed", "intercepted"],
  ])("tries both ways, and announces both: %s", async (_name, environment, host, server, direct, proxied) => {
    const ports = { 443: await host(), 3128: await server() };
    const { report, connections, announcements } = await probe({ targets: [HOST, `${HOST}:443`], environment, ports });
    expect(outcomesFor(report.facts.egress, HOST)).toEqual({ direct, proxied });
    expect(connections.sort()).toEqual(["192.0.2.1:443", "192.0.2.9:3128"]);
    expect(announcements[0].match(/api\.example:443( through)?/g).sort()).toEqual([
      `${HOST}:443`,
      `${HOST}:443 through`,
    ]);
  });

  it("does not ask the proxy for its own loopback, where NO_PROXY exempts ours", async () => {
    const { connections } = await probe({ targets: ["127.0.0.1:9"], environment: { ...PROXY, NO_PROXY: "127.0.0.1" } });
    expect(connections).toEqual(["127.0.0.1:9"]);
  });

  it("neither stores nor contacts the names in NO_PROXY, which are often a company's inner hosts", async () => {
    const NO_PROXY = "localhost,10.0.0.0/8,db.corp,.example.org,cat-dog.ngrok.app,me:canary@example.net";
    const { report, questions } = await probe({ environment: { ...PROXY, NO_PROXY } });
    expect([report.facts.egress.hosts.map(({ host }) => host), questions]).toEqual([[HOST], [HOST]]);
    expect(JSON.stringify(report)).not.toMatch(/canary|cat-dog|db\.corp|example\.org/);
  });
});
