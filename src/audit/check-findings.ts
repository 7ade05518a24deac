import type { Analysis } from "../analyze/analyze.ts";
import type { FindingId } from "../analyze/findings.ts";
import { SEVERITIES, type Severity } from "../analyze/types.ts";
import { glob } from "../util/glob.ts";
import { compact, unique } from "../util/text.ts";
import { type CheckDetail, type CheckResult, type ItemResult, itemResult } from "./check-result.ts";
import type { Policy, Waiver } from "./policy-schema.ts";

function isExpired({ expires }: Waiver, today: Date): boolean {
  return expires !== undefined && expires < today.toISOString().slice(0, 10);
}

/** A subject such as `tcp:8080`, `opd --token` or `/etc/opd.env:API_KEY` can be named whole, or by one of its parts. */
function isNamedBy(pattern: string, subject: string): boolean {
  return [subject, ...subject.split(/[: ]/)].some((part) => part === pattern || glob(pattern, part));
}

export function isAbove(limit: Severity, { severity }: { severity: Severity }): boolean {
  return SEVERITIES.indexOf(severity) > SEVERITIES.indexOf(limit);
}

/** Without `subject`, it asks whether the waiver covers the whole finding. */
function covers(waiver: Waiver, id: FindingId, severity: Severity, subject?: string): boolean {
  if (waiver.finding !== id || (waiver.severity && isAbove(waiver.severity, { severity }))) return false;
  return waiver.subject?.some((pattern) => subject !== undefined && isNamedBy(pattern, subject)) ?? true;
}

/** Gives a result for each subject of a finding above the limit, and one for the findings that are unchecked. */
export function checkSeverity(limit: Severity, { findings }: Analysis, policy: Policy, today: Date): ItemResult[] {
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

/** The waivers that match nothing. They never fail a check. One whose finding is unchecked may still be needed. */
export function unusedWaivers({ findings }: Analysis, { waivers = [] }: Policy, today: Date): CheckResult[] {
  return waivers.flatMap((waiver) => {
    const raised = findings.raised.find(({ id }) => id === waiver.finding);
    if (raised?.isPartial || (!raised && findings.unchecked.some(({ id }) => id === waiver.finding))) return [];
    const expired = isExpired(waiver, today) ? waiver.expires : undefined;
    return (waiver.subject ?? [undefined])
      .filter((pattern) => !raised?.subjects.some((subject) => pattern === undefined || isNamedBy(pattern, subject)))
      .map((pattern): CheckResult => {
        const expected = compact([waiver.finding, pattern]).join(" ");
        return { expectation: "waivers", ...itemResult(expected, true, { code: "unused-waiver", expired }, pattern) };
      });
  });
}
