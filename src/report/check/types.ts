import type { Severity } from "../../analyze/types.ts";

// The JSON of `check`. The package's declarations include this file, so it must not lead to a library's types.

/** One expectation's result. */
export interface WordedResult {
  /** A key of the policy, or `baseline`, for which `expected` is the kind of change. */
  expectation: string;
  expected: string;
  status: "holds" | "violated" | "unknown" | "waived";
  detail: string;
  /** What a finding or a change means, as a sentence without its full stop. */
  title?: string;
  /** The id of the finding that the result is about, or that explains a change. */
  finding?: string;
  severity?: Severity;
  /** Which path, port, flag and so on. */
  subject?: string;
  remedy?: string;
}

export type CheckedBox = { input: string } & (
  | { status: "holds" | "violated" | "unknown"; results: WordedResult[]; notChecked: string[] }
  | { status: "error"; message: string }
);

/** What `check --format json` prints. */
export interface CheckReport {
  schemaVersion: 1;
  boxes: CheckedBox[];
  /** How many boxes ended each way. */
  summary: Record<CheckedBox["status"], number>;
  status: CheckedBox["status"];
}

/** Written a box at a time, so that a fleet of any size needs no more memory than one box. */
export interface CheckStream {
  start: string;
  box: (box: CheckedBox, index: number) => string;
  end: (tally: CheckReport["summary"]) => string;
}
