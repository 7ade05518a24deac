import type { SourceId } from "../catalogue/generated/source-ids.ts";
import type { Facts } from "../sources/facts.ts";
import { unique } from "../util/text.ts";
import type { Coverage } from "./coverage.ts";
import { EXPOSURE_RULES } from "./findings/exposure.ts";
import type { Circumstances, Kernel, Rule } from "./findings/rule.ts";
import { SEAL_RULES } from "./findings/seal.ts";
import type { Reason } from "./reasons.ts";
import { isOpaque, type Stack } from "./stack.ts";
import type { Grounds } from "./traits.ts";
import { type Evidence, SEVERITIES, type Severity } from "./types.ts";

const RULES = { ...EXPOSURE_RULES, ...SEAL_RULES };

export type FindingId = keyof typeof RULES;
export const FINDING_IDS = Object.keys(RULES) as FindingId[];

function kernelOf(facts: Facts, stack: Stack): Kernel {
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
  evidence: Evidence<Reason>[];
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

/** The circumstances as they would be if whatever was not seen were at its worst. */
function atWorst(seen: Circumstances, { facts, stack, coverage }: Grounds): Circumstances {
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

export function listFindings(grounds: Grounds): Findings {
  const { facts, stack, roles, coverage } = grounds;
  const seen: Circumstances = { facts, roles, kernel: kernelOf(facts, stack), hasHarness: roles.harnesses.length > 0 };
  const worst = atWorst(seen, grounds);
  const findings: Findings = { raised: [], unchecked: [] };
  for (const id of FINDING_IDS) {
    const rule: Rule = RULES[id];
    const { needs, isAboutReach, isAboutRoles, isBlind, severity, find } = rule;
    const hits = find(seen);
    const isUnseen = Boolean(
      isBlind?.(seen) ||
        !needs.every((source) => (isAboutReach ? coverage.sawAllInReach(source) : coverage.isComplete(source))) ||
        (isAboutRoles && coverage.refusedFor("roles").length > 0),
    );
    if (hits.length) {
      const subjects = unique(hits.flatMap((each) => each.subjects));
      const evidence = hits.map((each) => each.evidence);
      findings.raised.push({ id, severity: severity(seen), evidence, subjects, isPartial: isUnseen });
    }
    const atMost = (isUnseen && rule.worst) || severity(worst);
    const couldBeWorse = hits.length ? atMost !== severity(seen) : isUnseen || find(worst).length > 0;
    if (couldBeWorse) findings.unchecked.push({ id, severity: atMost });
  }
  findings.raised.sort(bySeverity);
  return findings;
}

/** The findings on the seal whose sources this capture's maker did not try. */
export function unaskedFindings(coverage: Coverage): FindingId[] {
  const isUnasked = (source: SourceId): boolean => coverage.visibilityOf(source) === "unasked";
  return FINDING_IDS.filter((id) => id in SEAL_RULES && RULES[id].needs.every(isUnasked));
}
