import type { AttemptEnding } from "../../sources/tls.ts";
import { errorCode } from "../../util/errors.ts";

/** Ends an attempt with a known outcome. `problem` is stored, so it must not quote the peer or a setting. */
export class Ended extends Error {
  constructor(
    readonly outcome: AttemptEnding,
    readonly problem?: string,
  ) {
    super(outcome);
  }
}

export function endingOf(error: unknown): Ended {
  if (error instanceof Ended) return error;
  const code = errorCode(error);
  if (code === "ECONNREFUSED") return new Ended("refused");
  if (code === "ECONNRESET" || code === "EPIPE") return new Ended("reset");
  // An alert during a write arrives as EPROTO, and only the message names it: "...:sslv3 alert handshake failure:...".
  const alert = /(?:ssl\/tls|sslv3|tlsv1|tlsv13) (?:alert )?([a-z ]{1,40})/.exec(String(error))?.[1];
  if (alert) return new Ended("tls-alert", alert.trim());
  return new Ended(code.startsWith("ERR_SSL_") || code === "EPROTO" ? "answered" : "unreachable");
}
