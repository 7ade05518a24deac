import type { FindingId } from "../analyze/findings.ts";
import type { Basis, Severity } from "../analyze/types.ts";
import type { Confidence } from "../catalogue/types.ts";
import type { Tenant } from "../sources/facts.ts";
import type { Mount } from "../sources/mounts.ts";
import type { pathAccess } from "../sources/named-paths.ts";
import type { HostOutcomes } from "../sources/shared/host-table.ts";
import type { Change } from "./changes.ts";
import type { Expectations, Waiver } from "./policy-schema.ts";

type CheckStatus = "holds" | "violated" | "unknown" | "waived";

/** What `check` found, by code. report/check/results.ts has the words. */
export interface CheckDetails {
  claim: { id: string; basis: Basis; isInDoubt: boolean };
  containers: { named: string[]; notRuledOut: string[] };
  platforms: { named: string[] };
  confidence: { id: string; confidence: Confidence };
  mount: { state: "not-seen" | "masked" | "maybe-hidden" | "mode-unseen" | "table-partial" | "read-only" | "writable" };
  "mount-hidden": { by: Mount };
  "writable-inside": { hole: Mount };
  path: { action: "read" | "write"; access: ReturnType<typeof pathAccess> };
  host: HostOutcomes;
  capability: { isDropped: boolean | undefined };
  seccomp: { mode: Tenant["seccomp"] };
  listener: { state: "listens" | "masked" | "hinted" | "not-seen" };
  "other-listeners": { others: string[]; unlisted: ("sockets" | "udp" | "vsock")[] };
  bound: { addresses?: string[] };
  value: { value?: string; needs?: string };
  "not-running": { isSure: boolean };
  issuer: { handshake?: { host: string; issuer: string } };
  boot: { seconds?: number; doubt?: "restored" | "unfinished" | "refused" };
  finding: { id: FindingId; severity: Severity; waiver?: string; expired?: string };
  change: { change: Change; severity: Severity; finding?: FindingId; waiver?: string; expired?: string };
  "reach-unseen": { why: "unasked" | "no-walk" | "cut" | "baseline-cut" | "untried-writes" };
  "no-wider": object;
  "unused-waiver": { expired?: string };
  "other-findings": { unchecked: FindingId[] };
}

export type CheckDetailCode = keyof CheckDetails;
export type CheckDetail<Code extends CheckDetailCode = CheckDetailCode> = {
  [Each in Code]: { code: Each } & CheckDetails[Each];
}[Code];

export interface CheckResult {
  expectation: keyof Expectations | "waivers" | "baseline";
  /** The value from the policy, or one item of its list. */
  expected: string;
  status: CheckStatus;
  found: CheckDetail;
  /** The path, port or flag that it is about, where `expected` does not say. */
  subject?: string;
  /** For a change, the waivers that name it, expired or not. */
  waivers?: Waiver[];
}

/** A result without its `expectation`, which `checkBox` adds. */
export type ItemResult = Omit<CheckResult, "expectation">;

export interface BoxCheck {
  status: Exclude<CheckStatus, "waived">;
  results: CheckResult[];
}

/** How many boxes ended each way. */
export type Tally = Record<BoxCheck["status"] | "error", number>;

/** `holds` is undefined if the capture cannot tell. */
export function itemResult(
  expected: string,
  holds: boolean | undefined,
  found: CheckDetail,
  subject?: string,
): ItemResult {
  if (holds === undefined) return { expected, status: "unknown", found, subject };
  return { expected, status: holds ? "holds" : "violated", found, subject };
}

/** The `holds` of a result. A violation that was seen counts even if something else was not seen. */
export function holdsUnless(isViolated: boolean, isInDoubt: boolean): boolean | undefined {
  if (isViolated) return false;
  return isInDoubt ? undefined : true;
}

export function overallStatus({ violated, error, unknown }: Tally): keyof Tally {
  if (violated) return "violated";
  if (error) return "error";
  return unknown ? "unknown" : "holds";
}
