import type { Socket } from "node:net";
import type { TLSSocket } from "node:tls";
import { isOwnAddress } from "../../formats/address.ts";
import { commonName } from "../../formats/distinguished-name.ts";
import { type Endpoint, formatEndpoint } from "../../formats/endpoint.ts";
import type { ValuesOf } from "../../model/records.ts";
import { redactTunnels } from "../../redact/values.ts";
import { ATTEMPT, type AttemptEnding, CERTIFICATE, OTHER_NAME } from "../../sources/tls.ts";
import { dial } from "./dial.ts";
import { Ended, endingOf } from "./ending.ts";
import { peerChain, startTls } from "./handshake.ts";
import { httpTunnel } from "./http-tunnel.ts";
import type { Locate, Location } from "./locate.ts";
import type { Network } from "./network.ts";
import type { ProxyServer, UnusableProxy } from "./proxy.ts";
import { socksTunnel } from "./socks-tunnel.ts";
import type { TrustStore } from "./trust.ts";

export interface TlsTarget extends Endpoint {
  proxy?: ProxyServer | UnusableProxy;
  /** NO_PROXY exempts it from that proxy. */
  isExempt?: boolean;
  /** It comes from --egress, not from --tls. */
  isSurvey: boolean;
}

interface AttemptContext {
  target: TlsTarget;
  network: Network;
  locate: Locate;
  trust: TrustStore;
  /** For each step: a look-up, a connection, a tunnel or a handshake. */
  deadlineMs: number;
}

type Tunnel = { proxy: ProxyServer; to: Endpoint };
type Result = ValuesOf<typeof ATTEMPT> & { outcome: AttemptEnding; chain?: string[] };

const PROBLEMS: Record<string, string> = {
  CERT_HAS_EXPIRED: "expired",
  CERT_NOT_YET_VALID: "not yet valid",
  ERR_TLS_CERT_ALTNAME_INVALID: OTHER_NAME,
};

function isoDay(date: string): string | undefined {
  return Number.isNaN(Date.parse(date)) ? undefined : new Date(date).toISOString().slice(0, 10);
}

function describeHandshake(socket: TLSSocket, trust: TrustStore): Result {
  const chain = peerChain(socket);
  const verdict = trust.judge(chain);
  const error = String(socket.authorizationError ?? "");
  // Only the leaf's date is checked here, since a server may send an expired cross-signature that no client needs.
  const isExpired = Date.parse(chain[0]?.validTo ?? "") < Date.now();
  // With no trusted root, any other error only repeats that.
  const otherProblem = verdict === "none" ? undefined : error || undefined;
  return {
    outcome: "handshake",
    version: socket.getProtocol() ?? undefined,
    alpn: socket.alpnProtocol || undefined,
    trust: verdict,
    problem: isExpired ? "expired" : (PROBLEMS[error] ?? otherProblem),
    chain: chain.map(({ subject, issuer, validFrom, validTo, fingerprint256 }) =>
      CERTIFICATE.format({
        subject: commonName(subject),
        issuer: commonName(issuer),
        from: isoDay(validFrom),
        to: isoDay(validTo),
        sha256: fingerprint256.replaceAll(":", "").toLowerCase(),
      }),
    ),
  };
}

function failed(error: unknown): Result {
  const { outcome, problem } = endingOf(error);
  return { outcome, problem };
}

/** Opens the tunnel if there is one, and shakes hands. Nothing is sent after the handshake. */
async function shakeHands(socket: Socket, context: AttemptContext, tunnel?: Tunnel): Promise<Result> {
  const { target, trust, deadlineMs } = context;
  const layers = [socket];
  const top = (): Socket => layers.at(-1) ?? socket;
  const timer = setTimeout(() => top().destroy(new Ended("silent")), deadlineMs);
  let failedAt = tunnel && "proxy";
  try {
    if (tunnel) {
      const { proxy, to } = tunnel;
      if (proxy.scheme === "https") layers.push(await startTls(socket, proxy.host, trust.context, "proxy"));
      timer.refresh();
      const openTunnel = proxy.scheme.startsWith("socks") ? socksTunnel : httpTunnel;
      await openTunnel(top(), to, proxy.login);
      timer.refresh();
      failedAt = undefined;
    }
    const secure = await startTls(top(), target.host, trust.context, "target");
    layers.push(secure);
    return describeHandshake(secure, trust);
  } catch (error) {
    return { ...failed(error), failedAt };
  } finally {
    clearTimeout(timer);
    for (const layer of layers.reverse()) layer.destroy();
  }
}

async function attemptDirect(location: Location, context: AttemptContext): Promise<Result> {
  const { addresses, via, refused } = location;
  if (location.isMetadata) return { outcome: "metadata", address: refused, via };
  if (!addresses.length) return { outcome: "no-address", via };
  const dialled = await dial(context.network, addresses, context.target.port, context.deadlineMs);
  const result = dialled.socket ? await shakeHands(dialled.socket, context) : failed(dialled.ending);
  return { ...result, address: dialled.address, via };
}

/** Asks the proxy for a tunnel to `to`, at the first of its ports that accepts. */
async function askProxy(to: Endpoint, proxy: ProxyServer, context: AttemptContext): Promise<Result> {
  const hop = await context.locate(proxy.host, "search");
  if (!hop.addresses.length) return { outcome: hop.isMetadata ? "metadata" : "no-address", failedAt: "proxy" };
  let firstFailure: Ended | undefined;
  for (const port of proxy.ports) {
    const dialled = await dial(context.network, hop.addresses, port, context.deadlineMs);
    if (dialled.socket) {
      const result = await shakeHands(dialled.socket, context, { proxy, to });
      return { ...result, proxy: formatEndpoint({ host: proxy.host, port }) };
    }
    firstFailure ??= dialled.ending;
  }
  return { ...failed(firstFailure), failedAt: "proxy" };
}

async function attemptProxied(location: Location, proxy: ProxyServer, context: AttemptContext): Promise<Result> {
  const { host, port } = context.target;
  // The name is looked up here even when the proxy will do so again, in case it leads to a metadata service.
  // The proxy does not use our DNS search list, so the exact name is checked too.
  if (location.isMetadata || (await context.locate(host, "exact")).isMetadata) return { outcome: "metadata" };
  // Plain socks5 leaves the look-up to the client. The first two addresses are one of each family, if there are both.
  const destinations = proxy.scheme === "socks5" ? location.addresses.slice(0, 2) : [host];
  let result: Result = { outcome: "no-address" };
  for (const destination of destinations) {
    result = await askProxy({ host: destination, port }, proxy, context);
    if (result.outcome !== "proxy-failed") break;
  }
  return result;
}

async function resultOf(context: AttemptContext): Promise<Result> {
  const { host, proxy, isSurvey, isExempt } = context.target;
  if (proxy && "problem" in proxy) return { outcome: "bad-proxy", problem: proxy.problem };
  // --egress tests access to the internet, so its names must not resolve through a local search domain.
  const location = await context.locate(host, isSurvey ? "exact" : "search");
  if (!proxy) return attemptDirect(location, context);
  // The proxy would take this box's loopback for its own, which nobody asked to contact.
  if (isExempt && location.addresses.some(isOwnAddress))
    return { outcome: "bad-proxy", problem: "NO_PROXY exempts the host, which is this box" };
  return {
    via: "proxy",
    proxy: formatEndpoint({ host: proxy.host, port: proxy.ports[0] }),
    address: location.via === "dns" ? (location.refused ?? location.addresses[0]) : undefined,
    ...(await attemptProxied(location, proxy, context)),
  };
}

/** One attempt, as the records of the `tls` source. */
export async function attempt(context: AttemptContext): Promise<string[]> {
  const { host, port, isSurvey } = context.target;
  const { chain = [], ...fields } = await resultOf(context);
  return [ATTEMPT.format({ host, port, survey: isSurvey ? "yes" : undefined, ...fields }), ...chain].map(redactTunnels);
}
