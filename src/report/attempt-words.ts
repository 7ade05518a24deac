import type { Attempt, AttemptEnding } from "../sources/tls.ts";

const ENDING_WORDS: Record<AttemptEnding, string> = {
  handshake: "completed a TLS handshake",
  answered: "answered, but not with TLS",
  connected: "accepted the connection",
  silent: "accepted the connection and then stayed silent",
  reset: "accepted the connection and then closed it",
  refused: "refused the connection",
  unreachable: "could not be reached",
  timeout: "did not answer",
  "no-address": "has no address",
  "proxy-auth": "needs credentials for the proxy",
  "proxy-refused": "was refused by the proxy",
  "bad-proxy": "was not tried through the proxy",
  metadata: "was not contacted, since it is a cloud metadata address",
  "tls-alert": "refused the handshake with a TLS alert",
  blocked: "was answered by a filter's page",
  "proxy-failed": "could not be reached by the proxy",
};

/** The words for these endings already mention the proxy. */
const PROXY_REPLIES: AttemptEnding[] = ["proxy-auth", "proxy-refused", "proxy-failed", "bad-proxy"];

/** Interception is judged by where the chain ends, never by who the issuer says it is. */
const TRUST_WORDS = {
  public: "has a certificate from a public authority",
  added: "is intercepted",
  none: "has a certificate that this box does not trust",
};

/** How an attempt ended, as the predicate of a sentence whose subject is its host. */
export function describeAttempt({ outcome, failedAt, proxy, problem, trust }: Attempt): string {
  const detail = problem ? ` (${problem})` : "";
  if (outcome === "handshake" && trust) return TRUST_WORDS[trust] + detail;
  if (!failedAt || PROXY_REPLIES.includes(outcome)) return ENDING_WORDS[outcome] + detail;
  const why = outcome === "metadata" ? "is at a cloud metadata address" : ENDING_WORDS[outcome];
  return `was not tried, since the proxy ${proxy} ${why}${detail}`;
}
