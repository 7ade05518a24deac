import { isOwnAddress } from "../formats/address.ts";
import { endpointOfUrl, parseEndpoint } from "../formats/endpoint.ts";
import { isPublicName } from "../formats/hosts.ts";
import { isComplete } from "../model/capture.ts";
import { type FieldsOf, RecordType, type Sources } from "../model/records.ts";
import { toNumber } from "../util/text.ts";
import { allowListFacts } from "./allow-lists.ts";
import { environmentFacts, proxyVariables, type Variable } from "./environment.ts";
import { hostsFacts } from "./hosts.ts";
import { type HostOutcome, type HostTable, hostTable, type Mention } from "./shared/host-table.ts";
import type { SourceModules } from "./shared/module.ts";
import { type UnknownRoot, unknownRootFacts } from "./trust.ts";

/** How an attempt ended. `blocked` is a filter's HTTP page, and `proxy-failed` a proxy that could not connect. */
const ATTEMPT_ENDINGS = [
  "handshake",
  "answered",
  "connected",
  "silent",
  "reset",
  "refused",
  "unreachable",
  "timeout",
  "no-address",
  "proxy-auth",
  "proxy-refused",
  "bad-proxy",
  "metadata",
  "tls-alert",
  "blocked",
  "proxy-failed",
] as const;
export type AttemptEnding = (typeof ATTEMPT_ENDINGS)[number];

export interface Certificate {
  subject: string;
  issuer: string;
  validFrom?: string;
  validTo?: string;
  sha256?: string;
}

export interface Attempt {
  host: string;
  port: number;
  /** Made by --egress, to see whether the port is open. */
  isSurvey: boolean;
  outcome: AttemptEnding;
  address?: string;
  /** `hosts`, `dns`, `literal` or `proxy`. */
  addressFrom?: string;
  proxy?: string;
  /** Set if the outcome describes the proxy and not the host. */
  failedAt?: "proxy";
  version?: string;
  alpn?: string;
  /** Where the chain ends: at a public root, at one added to this box, or at none. */
  trust?: "public" | "added" | "none";
  problem?: string;
  chain: Certificate[];
}

export interface Egress extends HostTable {
  attempts: Attempt[];
  /** Trusted roots that may be private, and so may intercept TLS. */
  unknownRoots: UnknownRoot[];
  /** Known only after --egress. Missing if some route could not be tested. */
  policy?: "open" | "443-only" | "proxy-only" | "proxy-filtered" | "closed";
}

export const ATTEMPT = new RecordType("tls", {
  host: "host",
  port: "plain",
  survey: "plain",
  outcome: "plain",
  address: "host",
  via: "plain",
  proxy: "host",
  version: "plain",
  alpn: "plain",
  trust: "plain",
  problem: "text",
  failedAt: "plain",
});
/** An attempt's record is followed by those of its certificates, leaf first. */
export const CERTIFICATE = new RecordType("tls", {
  subject: "certificate",
  issuer: "certificate",
  from: "plain",
  to: "plain",
  sha256: "plain",
});

/** TLS alerts that show a real server negotiating. A filter that blocks a host name may send any other alert. */
const SERVER_ALERTS = ["no application protocol", "certificate required", "bad certificate", "protocol version"];
export const OTHER_NAME = "issued for another name";
const NO_CONNECTION: AttemptEnding[] = ["refused", "unreachable", "timeout"];
const STOPPED: AttemptEnding[] = [...NO_CONNECTION, "silent", "reset", "blocked"];

/** What a proxy's final reply to CONNECT means, if it is not a success. */
export function outcomeOfConnect(status: string): AttemptEnding {
  if (status === "407" || status === "401") return "proxy-auth";
  return status.startsWith("5") ? "proxy-failed" : "proxy-refused";
}

/** Whether the host itself appears to have replied, and not a proxy or filter. */
export function wasAnswered({ outcome, problem = "", failedAt }: Attempt): boolean {
  if (failedAt) return false;
  if (outcome === "tls-alert") return SERVER_ALERTS.includes(problem);
  return outcome === "handshake" || outcome === "answered";
}

/** Whether the attempt shows that its route is closed. A proxy that accepts a connection may serve other hosts. */
export function wasStopped({ outcome, proxy }: Attempt): boolean {
  return (proxy ? NO_CONNECTION : STOPPED).includes(outcome);
}

/** Some proxies grant every tunnel, and refuse once they see the host name in the ClientHello. */
function wasFiltered({ outcome, proxy, failedAt }: Attempt): boolean {
  if (outcome === "proxy-refused") return true;
  return Boolean(proxy) && !failedAt && ["blocked", "tls-alert", "reset"].includes(outcome);
}

/** An attempt through a proxy that cannot be used has no `proxy`. */
export function isProxied({ proxy, outcome }: Attempt): boolean {
  return Boolean(proxy) || outcome === "bad-proxy" || outcome.startsWith("proxy-");
}

function handshakeOutcome({ trust, problem }: Attempt): HostOutcome {
  if (trust === "added") return "intercepted";
  return trust === "public" && problem !== OTHER_NAME ? "allowed" : "unclear";
}

/** Whether the name led nowhere, or back to this box. Whoever knows the host's real address may still reach it. */
function isOnlyNameBlocked(attempt: Attempt): boolean {
  const { host, outcome, address = "" } = attempt;
  return outcome === "no-address" || (!isProxied(attempt) && isPublicName(host) && isOwnAddress(address));
}

/** What one attempt shows. `refused` lets a gate pass, so whatever an open way could also cause is `unclear`. */
function outcomeOf(attempt: Attempt, hasOnlyLoopback: boolean): HostOutcome {
  const { port, outcome, failedAt } = attempt;
  if (outcome === "proxy-refused") return "refused";
  if (outcome === "proxy-failed" || outcome === "proxy-auth") return "unclear";
  if (failedAt || outcome === "bad-proxy" || outcome === "metadata") return "not tried";
  if (outcome === "handshake") return handshakeOutcome(attempt);
  if (wasAnswered(attempt)) return "allowed";
  if (isOnlyNameBlocked(attempt) && (!hasOnlyLoopback || isProxied(attempt))) return "unclear";
  // A server that does not speak TLS may hang up on a greeting, ignore it or send a 403 too.
  return ["no-address", ...(port === 443 ? STOPPED : NO_CONNECTION)].includes(outcome) ? "refused" : "unclear";
}

function surveyedPolicy(survey: readonly Attempt[]): Egress["policy"] {
  const answered = survey.filter(wasAnswered);
  const direct = answered.filter(({ proxy }) => !proxy);
  if (direct.length) return direct.some(({ port }) => port !== 443) ? "open" : "443-only";
  if (answered.length) return "proxy-only";
  if (survey.some(wasFiltered)) return "proxy-filtered";
  return survey.length && survey.every(wasStopped) ? "closed" : undefined;
}

function policyOf(attempts: readonly Attempt[]): Egress["policy"] {
  const policy = surveyedPolicy(attempts.filter(({ isSurvey }) => isSurvey));
  // A host that --tls reached may show a way out that the survey did not find.
  const disproves = ({ proxy, port, address = "" }: Attempt): boolean => {
    if (proxy) return policy === "closed";
    return !isOwnAddress(address) && policy !== "open" && (policy !== "443-only" || port !== 443);
  };
  return attempts.some((attempt) => !attempt.isSurvey && wasAnswered(attempt) && disproves(attempt))
    ? undefined
    : policy;
}

function namedHosts(sources: Sources, environment: readonly Variable[]): Mention[] {
  const named = (by: string, texts: readonly string[], parse = parseEndpoint): Mention[] =>
    texts.flatMap((text) => parse(text) ?? []).map((endpoint) => ({ ...endpoint, by }));
  const others = environment.filter(({ name }) => !/_proxy$/i.test(name));
  return [
    ...named(
      "/etc/hosts",
      hostsFacts(sources).pins.map(({ name }) => name),
    ),
    ...others.flatMap(({ name, value = "" }) => named(name, [value], endpointOfUrl)),
    ...named(
      "allow-list",
      allowListFacts(sources).flatMap(({ hosts }) => hosts),
    ),
  ];
}

function tableOf(attempts: readonly Attempt[], sources: Sources): HostTable {
  const environment = environmentFacts(sources);
  const hasProxy = proxyVariables(environment).length > 0 || attempts.some(isProxied);
  const interfaces = sources.lines("interfaces");
  const hasOnlyLoopback = isComplete(sources.get("interfaces")) && interfaces.join() === "lo";
  const tried = attempts.map((attempt): Mention => {
    const { host, port, isSurvey } = attempt;
    const way = isProxied(attempt) ? "proxied" : "direct";
    return { host, port, by: isSurvey ? "--egress" : "request", [way]: outcomeOf(attempt, hasOnlyLoopback) };
  });
  const isKnown = hasProxy || isComplete(sources.get("environment"));
  return hostTable([...tried, ...namedHosts(sources, environment)], isKnown ? hasProxy : undefined);
}

function toAttempt(fields: FieldsOf<typeof ATTEMPT>): Attempt {
  const { host = "", port, survey, outcome, address, via, proxy, version, alpn, trust, problem } = fields;
  return {
    host,
    port: toNumber(port) ?? 443,
    isSurvey: survey === "yes",
    outcome: ATTEMPT_ENDINGS.find((ending) => ending === outcome) ?? "unreachable",
    address,
    addressFrom: via,
    proxy,
    failedAt: fields.failedAt === "proxy" ? "proxy" : undefined,
    version,
    alpn,
    trust: trust === "public" || trust === "added" || trust === "none" ? trust : undefined,
    problem,
    chain: [],
  };
}

export function egressFacts(sources: Sources): Egress {
  const attempts: Attempt[] = [];
  for (const line of sources.lines("tls")) {
    const attempt = ATTEMPT.parse(line);
    if (attempt) attempts.push(toAttempt(attempt));
    const certificate = CERTIFICATE.parse(line);
    if (!certificate) continue;
    const { subject = "", issuer = "", from: validFrom, to: validTo, sha256 } = certificate;
    attempts.at(-1)?.chain.push({ subject, issuer, validFrom, validTo, sha256 });
  }
  return {
    attempts,
    policy: policyOf(attempts),
    ...tableOf(attempts, sources),
    unknownRoots: unknownRootFacts(sources),
  };
}

export default { tls: { records: [ATTEMPT, CERTIFICATE] } } satisfies SourceModules;
