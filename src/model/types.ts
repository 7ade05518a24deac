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
