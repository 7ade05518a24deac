import type { Source, Status } from "./capture.ts";

export interface Failure {
  status: Exclude<Status, "ok" | "truncated">;
  note?: string;
  /** The file that could not be read, or its folder if the folder was the cause. */
  path?: string;
  value?: undefined;
}

/** How one read ended. */
export type Outcome<T = unknown> = { status: "ok" | "truncated"; value: T } | Failure;

export const ABSENT: Failure = { status: "absent" };
/** The outcome to record when a list was cut at its limit. */
export const TRUNCATED: Outcome = { status: "truncated", value: undefined };

export function hasStatus(outcome: Outcome, status: Status | "any"): boolean {
  return status === "any" || outcome.status === status;
}

/** Whether a read was denied, masked, timed out or skipped. Unlike `absent`, the thing may still exist. */
export function isRefusal(outcome: Outcome): outcome is Failure {
  return outcome.status !== "ok" && outcome.status !== "truncated" && outcome.status !== "absent";
}

/**
 * Derives a source's status from the outcomes of its reads. `lines` is undefined if nothing was found.
 * A refusal is never lost: it becomes the status if no line was kept, and sets `partial` if another part was seen.
 * combined_status in collector/awk/common/outcome.awk must follow the same rule.
 */
export function combineOutcomes(outcomes: readonly Outcome[], lines: string[] | undefined): Source {
  const status = outcomes.some((outcome) => outcome.status === "truncated") ? "truncated" : "ok";
  const refusal = outcomes.find(isRefusal);
  if (!refusal) return lines || status === "truncated" ? { status, lines: lines ?? [] } : { status: "absent" };

  const note = refusal.path ? `${refusal.path}: ${refusal.note ?? refusal.status}` : refusal.note;
  if (lines?.length) return { status, lines, partial: true, ...(note && { note }) };
  const isPartlyAbsent = status === "ok" && outcomes.some((outcome) => outcome.status === "absent");
  if (isPartlyAbsent) return { status: refusal.status, partial: true, ...(note && { note }) };
  return { status: refusal.status, ...(refusal.note && { note }) };
}
