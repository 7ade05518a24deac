import { addressKind } from "../formats/address.ts";
import { type FieldsOf, RecordType, type Sources } from "../model/records.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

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

export interface Egress {
  attempts: Attempt[];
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

function policyOf(attempts: readonly Attempt[]): Egress["policy"] {
  const survey = attempts.filter(({ isSurvey }) => isSurvey);
  const answered = survey.filter(wasAnswered);
  const direct = answered.filter(({ proxy }) => !proxy);
  if (direct.length) return direct.some(({ port }) => port !== 443) ? "open" : "443-only";
  if (answered.length) return "proxy-only";
  if (survey.some(wasFiltered)) return "proxy-filtered";
  // A host that --tls reached shows a way out, even if the survey found none.
  const gotOut = attempts.some((attempt) => wasAnswered(attempt) && addressKind(attempt.address ?? "") !== "loopback");
  return survey.length && survey.every(wasStopped) && !gotOut ? "closed" : undefined;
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
  return { attempts, policy: policyOf(attempts) };
}

export default { tls: { records: [ATTEMPT, CERTIFICATE] } } satisfies SourceModules;
