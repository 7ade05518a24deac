import type { Source, Status } from "./types.ts";

export interface Failure {
  status: Exclude<Status, "ok" | "truncated">;
  note?: string;
  /** The file that failed, or the folder that it lies in if that is the cause. */
  path?: string;
  value?: undefined;
}

/** How one read ended. */
export type Outcome<T = unknown> = { status: "ok" | "truncated"; value: T } | Failure;

export const ABSENT: Failure = { status: "absent" };
/** A list that was cut at its limit. */
export const CUT: Outcome = { status: "truncated", value: undefined };

/** Whether a read failed without showing that the thing is not there. */
export function isRefusal(outcome: Outcome): outcome is Failure {
  return !["ok", "truncated", "absent"].includes(outcome.status);
}

export function hasContent({ status }: Source): boolean {
  return status === "ok" || status === "truncated";
}

/** Whether what a source does not show is not there. */
export function isComplete({ status, partial }: Source): boolean {
  return (status === "ok" || status === "absent") && !partial;
}

/**
 * The one rule that turns a source's reads into its status. `lines` is undefined if nothing was found.
 * A refusal always shows: as the status if no line was kept, and as `partial` if some other part was seen.
 * combined_status in the shell collector is its twin.
 */
export function combineOutcomes(outcomes: readonly Outcome[], lines: string[] | undefined): Source {
  const status = outcomes.some((outcome) => outcome.status === "truncated") ? "truncated" : "ok";
  const refusal = outcomes.find(isRefusal);
  if (!refusal) return lines || status === "truncated" ? { status, lines: lines ?? [] } : { status: "absent" };

  const { path, note } = refusal;
  const where = path ? `${path}: ${note ?? refusal.status}` : note;
  if (lines?.length) return { status, lines, partial: true, ...(where && { note: where }) };
  if (status === "ok" && outcomes.some((outcome) => outcome.status === "absent"))
    return { status: refusal.status, partial: true, ...(where && { note: where }) };
  return { status: refusal.status, ...(note && { note: where }) };
}

export function hasStatus(outcome: Outcome, status: Status | "any"): boolean {
  return status === "any" || outcome.status === status;
}
