import type { Catalogue } from "../catalogue/types.ts";
import { Sources } from "../model/sources.ts";
import type { Capture } from "../model/types.ts";
import { readFacts } from "../sources/facts.ts";
import { Coverage } from "./coverage.ts";
import { fieldValues } from "./fields.ts";
import { type Findings, listFindings } from "./findings.ts";
import { judgeLayout, type Layout } from "./layout.ts";
import { tellingValues } from "./matching.ts";
import { assignRoles } from "./roles.ts";
import { nameStack } from "./stack.ts";
import { factsUnder } from "./stack-facts.ts";
import type { Grounds } from "./traits.ts";

/** All that follows from a capture, as typed values and reasons. report/ puts it into words. */
export interface Analysis extends Grounds {
  capture: Capture;
  sources: Sources;
  layout: Layout;
  findings: Findings;
}

/** A pure function of the capture, so a live scan and its replay agree. */
export function analyzeCapture(capture: Capture, catalogue: Catalogue): Analysis {
  const sources = new Sources(capture.sources);
  const read = readFacts(sources);
  const coverage = new Coverage(sources, read, capture.origin);
  const stack = nameStack(catalogue, { fields: tellingValues(fieldValues(read), catalogue), sources, coverage });
  const facts = factsUnder(stack, read);
  const grounds = { facts, coverage, stack, roles: assignRoles(facts, stack, catalogue) };
  return { capture, sources, layout: judgeLayout(grounds), findings: listFindings(grounds), ...grounds };
}
