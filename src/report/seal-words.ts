import { type Inspection, isSealedProgram, type ProgramSeal } from "../analyze/types.ts";
import { compact, listOf } from "../util/text.ts";
import type { ReportRoles } from "./types.ts";

export const INSPECTION_WORDS: Record<Inspection, string> = {
  allowed: "open to us",
  sealed: "sealed against us",
  "not-root": "closed only because we are not root",
  unknown: "not tested",
};

export const PROGRAM_SEAL_WORDS: Record<ProgramSeal, string> = {
  "read-only-device": "on a read-only device",
  "read-only-mount": "on a read-only mount that we may not change",
  remountable: "on a read-only mount that we have the right to make writable",
  "not-ours": "not writable by us, going by its mode",
  writable: "writable by us",
  unknown: "not tested",
};

/** For the summary: the barriers that hold against the tenant, and the ones that are missing. */
export function describeSeal({ harnesses, operators }: ReportRoles): string {
  const harness =
    harnesses.find(({ inspection, programSeal }) => inspection === "sealed" || isSealedProgram(programSeal)) ??
    harnesses[0];
  const isReadOnly = harness !== undefined && isSealedProgram(harness.programSeal);
  const closedOperator = operators.find(({ inspection, pid }) => inspection === "sealed" && pid !== harness?.pid);
  const barriers = compact([
    isReadOnly && "you cannot change its program",
    harness?.inspection === "sealed" && "you cannot inspect its process",
    closedOperator && harness?.inspection !== "sealed" && `you cannot inspect the operator, ${closedOperator.name}`,
  ]);
  const open = compact([
    harness?.inspection === "allowed" && "its process is open to you",
    harness && ["writable", "remountable"].includes(harness.programSeal) && "you could change its program",
  ]);
  return `${listOf(["the harness runs inside", ...barriers])}${open.length ? `, though ${listOf(open)}` : ""}`;
}
