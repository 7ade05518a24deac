import type { Analysis } from "../analyze/analyze.ts";
import type { FindingId } from "../analyze/findings.ts";
import type { Severity } from "../analyze/types.ts";
import { compact, unique } from "../util/text.ts";
import { type CheckDetail, type CheckResult, type ItemResult, itemResult } from "./check-result.ts";
import type { Policy, Waiver } from "./policy-schema.ts";
import { isAbove, isExpired, isNamedBy } from "./waivers.ts";

/** Without `subject`, it asks whether the waiver covers the whole finding. */
function covers(waiver: Waiver, id: FindingId, severity: Severity, subject?: string): boolean {
  if (waiver.finding !== id || (waiver.severity && isAbove(waiver.severity, { severity }))) return false;
  return waiver.subject?.some((pattern) => subject !== undefined && isNamedBy(pattern, subject)) ?? true;
}

/** Gives a result for each subject of a finding above the limit, and one for the findings that are unchecked. */
export function checkSeverity(
  limit: Severity | "none",
  { findings }: Analysis,
  policy: Policy,
  today: Date,
): ItemResult[] {
  const { waivers = [], mayBeUnchecked = [] } = policy;
  const current = waivers.filter((waiver) => !isExpired(waiver, today));
  const above = findings.raised.filter((finding) => isAbove(limit, finding));
  const raised = above.flatMap(({ id, severity, subjects }) =>
    subjects.map((subject): ItemResult => {
      const waiver = current.find((each) => covers(each, id, severity, subject));
      const expired = waivers.find((each) => covers(each, id, severity, subject))?.expires;
      const found: CheckDetail = { code: "finding", id, severity, waiver: waiver?.reason, expired };
      return { expected: limit, status: waiver ? "waived" : "violated", found, subject };
    }),
  );
  const inDoubt = [
    ...findings.unchecked.filter((finding) => isAbove(limit, finding)),
    ...above.filter(({ isPartial, id }) => isPartial && current.some(({ finding }) => finding === id)),
  ];
  const unwaived = inDoubt.filter(({ id, severity }) => !current.some((waiver) => covers(waiver, id, severity)));
  const unchecked = unique(unwaived.map(({ id }) => id)).filter((id) => !mayBeUnchecked.includes(id));
  const rest = itemResult(limit, unchecked.length ? undefined : true, { code: "other-findings", unchecked });
  return raised.length && !unchecked.length ? raised : [...raised, rest];
}

/** The patterns of a finding's waiver that match nothing. One whose finding is unchecked may still be needed. */
function unusedPatterns({ findings }: Analysis, { finding, subject }: Waiver): (string | undefined)[] {
  const raised = findings.raised.find(({ id }) => id === finding);
  if (raised?.isPartial || (!raised && findings.unchecked.some(({ id }) => id === finding))) return [];
  return (subject ?? [undefined]).filter(
    (pattern) => !raised?.subjects.some((each) => pattern === undefined || isNamedBy(pattern, each)),
  );
}

/** The waivers that match nothing, which never fails a check. `changes` are the results of a baseline, if one was given. */
export function unusedWaivers(
  analysis: Analysis,
  waivers: readonly Waiver[],
  changes: readonly CheckResult[],
  today: Date,
): CheckResult[] {
  return waivers.flatMap((waiver) => {
    const isNeeded = !changes.length || changes.some((result) => result.waivers?.includes(waiver));
    const ofChange = isNeeded ? [] : [waiver.subject?.join(", ")];
    const expired = isExpired(waiver, today) ? waiver.expires : undefined;
    return (waiver.finding ? unusedPatterns(analysis, waiver) : ofChange).map((pattern): CheckResult => {
      const expected = compact([waiver.finding ?? waiver.change, pattern]).join(" ");
      return { expectation: "waivers", ...itemResult(expected, true, { code: "unused-waiver", expired }, pattern) };
    });
  });
}
