import type { Facts } from "../sources/facts.ts";
import { unique } from "../util/text.ts";
import type { Coverage } from "./coverage.ts";
import type { FindingRule, KernelSharing, RuleContext } from "./findings/shared/rule.ts";
import { FINDING_MODULES } from "./generated/findings.ts";
import { isOpaque, type Stack } from "./stack.ts";
import type { AnalysisInput } from "./traits.ts";
import { type Evidence, SEVERITIES, type Severity } from "./types.ts";

export type FindingId = keyof typeof FINDING_MODULES;
export const FINDINGS: Record<FindingId, FindingRule> = FINDING_MODULES;

export const FINDING_IDS = (Object.keys(FINDINGS) as FindingId[]).sort((a, b) => FINDINGS[a].order - FINDINGS[b].order);

function kernelOf(facts: Facts, stack: Stack): KernelSharing {
  const { containerEntries, vmmEntry } = stack;
  if (isOpaque(stack)) return "own";
  if (!containerEntries.some(({ ownKernel }) => !ownKernel) && facts.tenant.namespaces.pid !== "child") return "own";
  // QEMU is minimal only as microvm.
  const isMicroVm = vmmEntry?.minimal || facts.machine.virtio.some(({ transport }) => transport === "mmio");
  return isMicroVm || containerEntries.some(({ ownKernel }) => ownKernel) ? "nested" : "shared";
}

export interface RaisedFinding {
  id: FindingId;
  severity: Severity;
  evidence: Evidence[];
  subjects: string[];
  /** What was not seen could hold more subjects. */
  isPartial: boolean;
}

export interface Findings {
  /** Worst first. */
  raised: RaisedFinding[];
  /** Those that could not be ruled out, or could be worse than they were seen to be, with the severity that they could have. */
  unchecked: { id: FindingId; severity: Severity }[];
}

function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity);
}

/** The context as it would be if everything that was not seen turned out badly. */
function atWorst(seen: RuleContext, { facts, stack, coverage }: AnalysisInput): RuleContext {
  const isWholeKernel = facts.tenant.namespaces.pid === "initial" || Boolean(facts.processes.kernelThreads);
  const mayBeContained = seen.kernel === "own" && !isWholeKernel && !stack.containers.length;
  const mayHideContainer =
    seen.kernel === "own" && !isOpaque(stack) && stack.withheld.some(({ kind }) => kind === "container");
  return {
    ...seen,
    kernel: mayBeContained || mayHideContainer ? "shared" : seen.kernel,
    hasHarness: seen.hasHarness || seen.roles.unread.length > 0 || coverage.refusedFor("roles").length > 0,
  };
}

/** Whether all that a finding rests on was seen, so that finding nothing rules it out. */
function wasFullyChecked(rule: FindingRule, context: RuleContext, coverage: Coverage): boolean {
  if (rule.isPartlyUnseen?.(context)) return false;
  if (rule.isAboutRoles && coverage.refusedFor("roles").length) return false;
  return rule.needs.every((id) => (rule.isAboutReach ? coverage.sawAllInReach(id) : coverage.isComplete(id)));
}

export function listFindings(input: AnalysisInput): Findings {
  const { facts, stack, roles, coverage } = input;
  const seen: RuleContext = { facts, roles, kernel: kernelOf(facts, stack), hasHarness: roles.harnesses.length > 0 };
  const worstCase = atWorst(seen, input);
  const findings: Findings = { raised: [], unchecked: [] };
  for (const id of FINDING_IDS) {
    const rule = FINDINGS[id];
    const hits = rule.find(seen);
    const isPartial = !wasFullyChecked(rule, seen, coverage);
    const worstSeverity = (isPartial && rule.highestSeverity) || rule.severity(worstCase);
    if (hits.length) {
      const severity = rule.severity(seen);
      const subjects = unique(hits.flatMap((each) => each.subjects));
      findings.raised.push({ id, severity, evidence: hits.map((each) => each.evidence), subjects, isPartial });
      if (worstSeverity !== severity) findings.unchecked.push({ id, severity: worstSeverity });
    } else if (isPartial || rule.find(worstCase).length) {
      findings.unchecked.push({ id, severity: worstSeverity });
    }
  }
  findings.raised.sort(bySeverity);
  return findings;
}
