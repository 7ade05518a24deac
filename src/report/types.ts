import type { Basis, Claim, Evidence, Inspection, ProgramSeal, Severity, Verdict, YesNo } from "../analyze/types.ts";
import type { Capture, Source } from "../model/capture.ts";
import type { Facts } from "../sources/facts.ts";

// The JSON report. Later releases add fields and remove none.

export interface Finding {
  id: string;
  severity: Severity;
  title: string;
  /** The paths, ports or flags that it is about, as a policy's waiver names them. */
  subjects: string[];
  evidence: Evidence[];
  remedy: string;
}

export interface Actor {
  pid?: number;
  name: string;
  /** How it was recognised. */
  evidence: Evidence;
  /** Set for a harness that is known by name, and not just by the strings in it. */
  isKnown?: boolean;
  /** Whether the tenant can inspect its process. */
  inspection: Inspection;
  /** What protects its program's file from the tenant. */
  programSeal: ProgramSeal;
  listeners: string[];
  /** The name of the platform whose signature lists this program. */
  platform?: string;
  path?: string;
  /** The read-only mount that holds its program, unless that is a system mount. */
  readOnlyMount?: string;
}

/** A program that can call a model, and was not found to be a harness: a model proxy, say, or a web app with an SDK. */
export interface ModelCaller extends Pick<Actor, "pid" | "name" | "evidence" | "path"> {
  /** What was seen of it fits a harness as well. If this is false, it has no bearing on the layout. */
  mayBeHarness: boolean;
}

export interface ReportRoles {
  operators: Actor[];
  harnesses: Actor[];
  modelCallers: ModelCaller[];
  pid1?: { dumpable: YesNo; memory: "refused" | "allowed" | "unknown"; memoryReason: string };
}

/** One row of the closing table. */
export interface Row {
  id: string;
  label: string;
  text: string;
  basis: Basis | "unobservable";
}

export interface Report extends Pick<Capture, "origin" | "collectedAt" | "unreadLines"> {
  schemaVersion: 1;
  summary: string;
  verdict: Verdict;
  /** Names whose evidence is too weak for the verdict. */
  candidates: (Claim & { kind: string })[];
  notes: string[];
  roles: ReportRoles;
  rows: Row[];
  findings: Finding[];
  /** Findings that could not be ruled out, with the severity that they could have. */
  uncheckedFindings: Pick<Finding, "id" | "severity">[];
  /** What could not be seen, and how to see it. */
  gaps: { rootWouldAdd: string[]; nextCommands: string[] };
  facts: Facts;
  sources: Record<string, Source>;
}
