import type { Catalogue } from "../catalogue/types.ts";
import type { Capture } from "../model/capture.ts";
import { Sources } from "../model/records.ts";
import { readFacts } from "../sources/facts.ts";
import { adjustFacts } from "./adjust-facts.ts";
import { Coverage } from "./coverage.ts";
import { fieldValues } from "./fields.ts";
import { type Findings, listFindings } from "./findings.ts";
import { judgeLayout, type Layout } from "./layout.ts";
import { assignRoles } from "./roles.ts";
import { SignalCoverage } from "./signal-coverage.ts";
import { nameStack } from "./stack.ts";
import type { AnalysisInput } from "./traits.ts";

/** Everything that is derived from a capture, as typed values and reasons. report/ puts it into words. */
export interface Analysis extends AnalysisInput {
  capture: Capture;
  sources: Sources;
  layout: Layout;
  findings: Findings;
}

/** A pure function of the capture, so a live scan and its replay agree. */
export function analyzeCapture(capture: Capture, catalogue: Catalogue): Analysis {
  const sources = new Sources(capture.sources);
  const rawFacts = readFacts(sources);
  const coverage = new Coverage(sources, rawFacts, capture.origin);
  const signalCoverage = new SignalCoverage(coverage, rawFacts);
  const fields = fieldValues(rawFacts);
  const stack = nameStack(catalogue, { fields, sources, facts: rawFacts, coverage, signalCoverage });
  const facts = adjustFacts(stack, rawFacts);
  const input = { facts, coverage, stack, roles: assignRoles(facts, stack, catalogue) };
  return { capture, sources, layout: judgeLayout(input), findings: listFindings(input), ...input };
}
