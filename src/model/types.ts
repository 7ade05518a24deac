export const STATUSES = ["ok", "absent", "denied", "masked", "timeout", "truncated", "skipped"] as const;

/** How a read ended. Only `absent` says that the thing is not there. */
export type Status = (typeof STATUSES)[number];

export interface Source {
  status: Status;
  /** Redacted text. `guestscope explain ID` lists the fields of its records. */
  lines?: string[];
  /** Only a part was seen, as after `grep` or a refusal, so a missing line proves nothing. */
  partial?: boolean;
  /** Why the read ended as it did. */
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
  /** Remarks for the reader: credit, damage, what was left out. */
  notes?: string[];
  /** Inclusive ranges of transcript lines that were not understood. Their text is not kept: it may hold anything. */
  unreadLines?: [number, number][];
  /** A source that is not listed was skipped. */
  sources: Record<string, Source>;
}
