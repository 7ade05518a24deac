import http from "node:http";
import net from "node:net";
import tls from "node:tls";
import { afterAll, expect } from "vitest";
import { collectEgress } from "../../src/collect/egress/egress.ts";
import { parseTarget } from "../../src/collect/egress/target.ts";
import { Files } from "../../src/collect/files.ts";
import { expandSources } from "../../src/input/examples.ts";
import { certificate } from "./certificates.ts";
import { tree } from "./cli.ts";
import { reportOn } from "./fixtures.ts";

export const HOST = "api.example";
export const authority = (name, issuer) => certificate(name, { isAuthority: true, issuer });
export const [shipped, added, stranger] = ["Shipped Root", "Box Gateway CA", "Stranger CA"].map((name) =>
  authority(name),
);
export const TRUST_FILES = {
  "usr/share/ca-certificates/mozilla/shipped.crt": shipped.cert,
  "usr/local/share/ca-certificates/gateway.crt": added.cert,
};

const servers = [];
export const received = [];
afterAll(() => {
  for (const server of servers) server.close();
});

export async function listen(server) {
  servers.push(server.on("connection", (socket) => socket.on("error", () => {})));
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return server.address().port;
}

export function tlsServer(leaf, ...more) {
  const options = { key: leaf.key, cert: [leaf, ...more].map(({ cert }) => cert).join(""), ALPNProtocols: ["h2"] };
  return listen(
    tls.createServer(options, (socket) => socket.on("error", () => {}).on("data", (bytes) => received.push(bytes))),
  );
}

export const gateway = () => tlsServer(certificate(HOST, { issuer: added }));
export const silent = () => listen(net.createServer((socket) => socket.resume()));
export const resetting = () => listen(net.createServer((socket) => socket.on("data", () => socket.resetAndDestroy())));

export function proxy(upstreamPort, requests = []) {
  return listen(
    http.createServer().on("connect", (request, socket) => {
      requests.push(`${request.url} ${request.headers["proxy-authorization"]}`);
      if (request.headers["proxy-authorization"] !== `Basic ${btoa("me:p@ss planted")}`)
        return socket.end("HTTP/1.1 407 No\r\n\r\n");
      if (!upstreamPort) return socket.end("HTTP/1.1 403 No\r\n\r\n");
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(net.connect(upstreamPort, "127.0.0.1").on("error", () => {})).pipe(socket);
    }),
  );
}

/** Where a mock proxy's tunnels lead. */
export async function toGateway() {
  const port = await gateway();
  return (socket) => socket.pipe(net.connect(port, "127.0.0.1").on("error", () => {})).pipe(socket);
}

/**
 * A fake network: names resolve as `dns` says, and no packet leaves loopback. `ports` maps a port, or an address and
 * port, to a server's port, an error code or "dropped".
 */
export async function probe({
  targets = [HOST],
  survey = false,
  dns = { [HOST]: ["192.0.2.1"] },
  ports = {},
  hosts = "",
  environment = {},
  files = {},
}) {
  const [connections, announcements, questions] = [[], [], []];
  const network = {
    async resolve(name) {
      questions.push(name);
      return dns[name] ?? [];
    },
    connect(address, port) {
      connections.push(`${address}:${port}`);
      expect(announcements).toHaveLength(1);
      const end = ports[`${address}:${port}`] ?? ports[port] ?? "ECONNREFUSED";
      if (typeof end === "number") return net.connect(end, "127.0.0.1");
      const socket = new net.Socket();
      if (end !== "dropped") setImmediate(() => socket.destroy(Object.assign(new Error(), { code: end })));
      return socket;
    },
  };
  const options = {
    targets: targets.map(parseTarget),
    survey,
    environment,
    network,
    deadlineMs: 1500,
    announce: (text) => announcements.push(text),
  };
  const source = await collectEgress(expandSources({ hosts }), {
    ...options,
    files: new Files({ root: tree({ ...TRUST_FILES, ...files }) }),
  });
  const report = reportOn({ sources: { tls: source } });
  return { report, attempt: report.facts.egress.attempts[0], connections, announcements, questions };
}

export const PROXY_WITH_LOGIN = { HTTPS_PROXY: "http://me:p%40ss%20planted@192.0.2.9:3128" };
