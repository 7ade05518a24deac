import type { Facts } from "../sources/facts.ts";
import { unique } from "../util/text.ts";
import type { Coverage } from "./coverage.ts";
import type { FindingRule, KernelSharing, RuleContext } from "./findings/shared/rule.ts";
import { FINDING_MODULES } from "./generated/findings.ts";
import { isOpaque, type Stack } from "./stack.ts";
import type { AnalysisInput } from "./traits.ts";
import { type Evidence, SEVERITIES, type Severity } from "./types.ts";

// To add a finding, put a file in findings/ whose default export is a `FindingRule`. The build picks it up.

export type FindingId = keyof typeof FINDING_MODULES;
export const FINDINGS: Record<FindingId, FindingRule> = FINDING_MODULES;
export const FINDING_IDS = (Object.keys(FINDINGS) as FindingId[]).sort((a, b) => FINDINGS[a].order - FINDINGS[b].order);

interface RaisedFinding {
  id: FindingId;
  severity: Severity;
  evidence: Evidence[];
  subjects: string[];
  /** Some of the rule's input was not seen, so there may be more subjects. */
  isPartial: boolean;
}

export interface Findings {
  /** Worst first. */
  raised: RaisedFinding[];
  /** The findings that unseen input could raise or make worse, each with the highest severity it could have. */
  unchecked: { id: FindingId; severity: Severity }[];
}

function kernelSharing(facts: Facts, stack: Stack): KernelSharing {
  const { containerEntries, vmmEntry } = stack;
  const isInContainer = containerEntries.some(({ ownKernel }) => !ownKernel) || facts.tenant.namespaces.pid === "child";
  if (isOpaque(stack) || !isInContainer) return "own";
  // The catalogue does not mark QEMU as minimal, so its microvm machine is recognised by virtio over MMIO.
  const isMicroVm = vmmEntry?.minimal || facts.machine.virtio.some(({ transport }) => transport === "mmio");
  return isMicroVm || containerEntries.some(({ ownKernel }) => ownKernel) ? "nested" : "shared";
}

function worstFirst(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity);
}

/** The context if unseen input held the worst: a container on a shared kernel, and a harness that was not found. */
function worstCaseOf(context: RuleContext, { facts, stack, coverage }: AnalysisInput): RuleContext {
  const seesWholeKernel = facts.tenant.namespaces.pid === "initial" || Boolean(facts.processes.kernelThreads);
  const mayBeContained = !seesWholeKernel && !stack.containers.length;
  // Landlock counts as a container, and the harness that puts it around its commands is itself outside.
  const mayHideLandlock = coverage.isRefused("landlock");
  const mayHideContainer =
    !isOpaque(stack) && (mayHideLandlock || stack.withheld.some(({ kind }) => kind === "container"));
  const mayHideHarness = context.roles.unread.length > 0 || coverage.refusedFor("roles").length > 0 || mayHideLandlock;
  return {
    ...context,
    kernel: context.kernel === "own" && (mayBeContained || mayHideContainer) ? "shared" : context.kernel,
    hasHarness: context.hasHarness || mayHideHarness,
  };
}

/** Whether all of the rule's input was seen. Only then does an empty result rule the finding out. */
function wasFullyChecked(rule: FindingRule, context: RuleContext, coverage: Coverage): boolean {
  if (rule.isPartlyUnseen?.(context)) return false;
  if (rule.isAboutRoles && coverage.refusedFor("roles").length) return false;
  return rule.needs.every((id) => (rule.isAboutReach ? coverage.sawAllInReach(id) : coverage.isComplete(id)));
}

/** Runs every rule on what was seen, and on the worst case to learn what could not be ruled out. */
export function listFindings(input: AnalysisInput): Findings {
  const { facts, stack, roles, coverage } = input;
  const kernel = kernelSharing(facts, stack);
  const context: RuleContext = { facts, roles, kernel, hasHarness: roles.harnesses.length > 0 };
  const worstCase = worstCaseOf(context, input);
  const findings: Findings = { raised: [], unchecked: [] };
  for (const id of FINDING_IDS) {
    const rule = FINDINGS[id];
    const hits = rule.find(context);
    const isPartial = !wasFullyChecked(rule, context, coverage);
    const worstSeverity = isPartial && rule.highestSeverity ? rule.highestSeverity : rule.severity(worstCase);
    if (hits.length) {
      const severity = rule.severity(context);
      const subjects = unique(hits.flatMap((hit) => hit.subjects));
      findings.raised.push({ id, severity, evidence: hits.map((hit) => hit.evidence), subjects, isPartial });
      if (worstSeverity !== severity) findings.unchecked.push({ id, severity: worstSeverity });
    } else if (isPartial || rule.find(worstCase).length) {
      findings.unchecked.push({ id, severity: worstSeverity });
    }
  }
  findings.raised.sort(worstFirst);
  return findings;
}
