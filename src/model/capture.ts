import { LIMITS } from "../util/limits.ts";

export const STATUSES = ["ok", "absent", "denied", "masked", "timeout", "truncated", "skipped"] as const;

/** How a read ended. Only `absent` says that the thing is not there. */
export type Status = (typeof STATUSES)[number];

/** What was read for one entry of probes/sources.yaml. */
export interface Source {
  status: Status;
  /** Redacted text. `guestscope explain ID` lists the fields of its records. */
  lines?: string[];
  /** Only part of the source was seen, as after `grep` or a denied read, so a missing line proves nothing. */
  partial?: boolean;
  /** The reason for the status, such as the path that was denied. */
  note?: string;
}

export const ORIGINS = ["live", "root", "collector", "transcript", "reconstruction"] as const;

export type Origin = (typeof ORIGINS)[number];

/** Everything known about one box. The analysis is a pure function of it. */
export interface Capture {
  format: "guestscope-capture";
  version: 1;
  origin: Origin;
  /** ISO 8601, by the box's own clock. */
  collectedAt?: string;
  /** Remarks for the reader, such as who published the data or which parts were damaged or left out. */
  notes?: string[];
  /** Inclusive ranges of transcript lines that were not understood. Their text may be secret, so it is not kept. */
  unreadLines?: [number, number][];
  /** A source that is not listed was skipped. */
  sources: Record<string, Source>;
}

export const STAND_IN_NOTE = "Private names are replaced with stand-ins such as user1.";

export function newCapture(origin: Origin, sources: Capture["sources"], extra: Partial<Capture> = {}): Capture {
  return { format: "guestscope-capture", version: 1, origin, ...extra, sources };
}

export function maxLinesOf(id?: string): number {
  return id === "reach-files" ? LIMITS.reachLines : LIMITS.sourceLines;
}

/** Cuts a source down to the limits of a capture, and marks it `truncated` if anything was cut. */
export function withinLimits(source: Source, id?: string): Source {
  const { lines = [] } = source;
  if (lines.length <= maxLinesOf(id) && lines.every((line) => line.length <= LIMITS.sourceLineLength)) return source;
  const kept = lines.slice(0, maxLinesOf(id)).map((line) => line.slice(0, LIMITS.sourceLineLength));
  return { ...source, status: "truncated", lines: kept };
}

export function hasContent({ status }: Source): boolean {
  return status === "ok" || status === "truncated";
}

/** Whether the whole source was seen, so that anything missing from it is really absent. */
export function isComplete({ status, partial }: Source): boolean {
  return (status === "ok" || status === "absent") && !partial;
}
