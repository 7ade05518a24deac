import type { Analysis } from "../../analyze/analyze.ts";
import { isInRange, SYNTHETIC_RANGE } from "../../formats/address.ts";
import { isOnAllInterfaces, listenerNames } from "../../sources/sockets.ts";
import { type Attempt, type AttemptEnding, type Egress, wasAnswered, wasStopped } from "../../sources/tls.ts";
import { compact, someOf, unique } from "../../util/text.ts";
import { type Cell, type Clause, cell, reported, verbatim } from "./cell.ts";

const ENDING_WORDS: Record<AttemptEnding, string> = {
  handshake: "completed a handshake",
  answered: "answered, but not with TLS",
  connected: "accepted the connection; the rest was not shown",
  silent: "accepted the connection, then stayed silent",
  reset: "accepted the connection, then closed it",
  refused: "refused the connection",
  unreachable: "could not be reached",
  timeout: "did not answer",
  "no-address": "has no address",
  "proxy-auth": "needs proxy credentials",
  "proxy-refused": "was refused by the proxy",
  "bad-proxy": "was not tried through the proxy",
  metadata: "was not contacted: it is a cloud metadata address",
  "tls-alert": "refused the handshake with a TLS alert",
  blocked: "was answered by a filter's page",
  "proxy-failed": "could not be reached by the proxy",
};

/** The words for these endings already mention the proxy. */
const PROXY_REPLIES: AttemptEnding[] = ["proxy-auth", "proxy-refused", "proxy-failed", "bad-proxy"];

const POLICY_WORDS: Record<NonNullable<Egress["policy"]>, string> = {
  open: "open on ports other than 443 too",
  "443-only": "port 443 only",
  "proxy-only": "only through the proxy",
  "proxy-filtered": "only through the proxy, which refused every host that was tried",
  closed: "closed to every attempt",
};

function describeEnding({ outcome, failedAt, proxy }: Attempt): string {
  if (!failedAt || PROXY_REPLIES.includes(outcome)) return ENDING_WORDS[outcome];
  return `was not tried: the proxy ${proxy} ${outcome === "metadata" ? "is at a cloud metadata address" : ENDING_WORDS[outcome]}`;
}

/** Interception is judged by where the chain ends, never by who the issuer says it is. */
export function describeTrust(attempt: Attempt): string {
  const { trust, chain, problem, outcome } = attempt;
  if (outcome !== "handshake") return `${describeEnding(attempt)}${problem ? ` (${problem})` : ""}`;
  const issuer = chain[0]?.issuer ? `, issuer ${chain[0].issuer}` : "";
  const verdict = {
    public: "has a certificate from a public authority",
    added: "is intercepted: its root was added to this box",
    none: "has a chain that this box does not trust",
    unknown: "has a chain whose root was not judged",
  }[trust ?? "unknown"];
  return `${verdict}${issuer}${problem ? ` (${problem})` : ""}`;
}

/** Whether --egress ran, but some route could not be tried or gave no clear answer. */
export function isUndecided({ attempts, policy }: Egress): boolean {
  return !policy && attempts.some(({ isSurvey }) => isSurvey);
}

/** The attempts to report: those of --tls, the survey's handshakes on 443, and those that explain its result. */
export function notableAttempts(egress: Egress): Attempt[] {
  const { attempts, policy } = egress;
  const explains = (attempt: Attempt): boolean =>
    attempt.outcome === "blocked" ||
    (isUndecided(egress) && !wasStopped(attempt)) ||
    (Boolean(attempt.proxy) && !wasAnswered(attempt) && policy !== "proxy-only");
  const main = attempts.filter(({ isSurvey, outcome, port }) => !isSurvey || (outcome === "handshake" && port === 443));
  return unique([...main, ...attempts.filter(explains)]);
}

/** The first few distinct results. A blocked target has its port, since other ports of that host may be open. */
export function attemptResults(egress: Egress): [target: string, result: string][] {
  const results = notableAttempts(egress).map((attempt): [string, string] => [
    attempt.outcome === "blocked" ? `${attempt.host}:${attempt.port}` : attempt.host,
    describeTrust(attempt),
  ]);
  return [...new Map(results.map((result) => [result.join(" "), result])).values()].slice(0, 3);
}

function attemptClauses(egress: Egress): Clause[] {
  const { attempts, policy } = egress;
  const coveredHosts = new Set([...attempts.filter(wasAnswered), ...notableAttempts(egress)].map(({ host }) => host));
  const unreached = unique(attempts.flatMap(({ isSurvey, host }) => (isSurvey && !coveredHosts.has(host) ? host : [])));
  const synthetic = attempts.some(
    ({ address = "", addressFrom = "" }) =>
      ["dns", "proxy"].includes(addressFrom) && isInRange(address, SYNTHETIC_RANGE),
  );
  return compact([
    policy && POLICY_WORDS[policy],
    isUndecided(egress) && "could not tell whether traffic gets out",
    ...attemptResults(egress).map((result) => verbatim(result.join(" "))),
    verbatim(
      policy && policy !== "closed" && unreached.length && `${someOf(unreached, 2)} could not be reached at all`,
    ),
    synthetic && `DNS answers are synthetic, from ${SYNTHETIC_RANGE}`,
  ]);
}

export function egress({ facts, coverage }: Analysis): Cell {
  const { proxies, pins, authorities, routes } = facts.network;
  const results = attemptClauses(facts.egress);
  const [proxy] = proxies;
  const signs = compact([
    proxy && `a proxy is set${proxy.value ? `: ${proxy.value}` : ""}`,
    pins.length && `${someOf(unique(pins.map(({ name }) => name)), 2)} pinned in /etc/hosts`,
    !results.length &&
      authorities.length &&
      `a private CA is trusted: ${someOf(unique(authorities.map(({ subject, path }) => subject ?? path)), 2)}`,
    !results.length &&
      coverage.isComplete("routes") &&
      !routes.some(({ to }) => to === "default") &&
      "no default IPv4 route",
  ]);
  const isSurveyed = facts.egress.attempts.some(({ isSurvey }) => isSurvey);
  if (results.length)
    return cell("observed", [...results, ...signs, !isSurveyed && "other ports were not tested (--egress)"]);
  return cell(signs.length ? "inferred" : "unobservable", ["not tested (--egress or --tls HOST would)", ...signs]);
}

export function inbound(analysis: Analysis): Cell {
  const { facts, coverage } = analysis;
  const addresses = facts.network.addresses.filter(({ address }) => !address.startsWith("fe80:"));
  const ports = listenerNames(facts.sockets.filter(isOnAllInterfaces));
  const kinds = addresses.map(({ address, kind }) => `${address} is a ${kind} address`);
  const listed = someOf(kinds, 3);
  const seen = compact([
    listed && (addresses.some(({ kind }) => kind === "public") ? verbatim(listed) : `none directly: ${listed}`),
    !addresses.length && coverage.sawAll("addresses") && "none over IP: there is no address but loopback",
    ports.length && `listening on ${someOf(ports)}`,
  ]);
  const reportedClause = reported(analysis, "inbound");
  const limit = listed && !reportedClause && "what the host forwards is not visible from inside";
  const otherwise = "Not seen; ip address would show the kind of address";
  return cell(seen.length ? "inferred" : "catalogue", [...seen, reportedClause, limit], otherwise);
}
