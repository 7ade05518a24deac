import { SEVERITIES, type Severity } from "../analyze/types.ts";
import { glob } from "../util/glob.ts";
import type { Waiver } from "./policy-schema.ts";

export function isExpired({ expires }: Waiver, today: Date): boolean {
  return expires !== undefined && expires < today.toISOString().slice(0, 10);
}

/** A subject such as `tcp:8080`, `opd --token` or `/etc/opd.env:API_KEY` can be named whole, or by one of its parts. */
export function isNamedBy(pattern: string, subject: string, byPart = true): boolean {
  return [subject, ...(byPart ? subject.split(/[: ]/) : [])].some((part) => part === pattern || glob(pattern, part));
}

export function isAbove(limit: Severity | "none", { severity }: { severity: Severity }): boolean {
  return limit === "none" || SEVERITIES.indexOf(severity) > SEVERITIES.indexOf(limit);
}
