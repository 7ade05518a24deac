import type { Analysis } from "../analyze/analyze.ts";
import { SEVERITIES, type Severity } from "../analyze/types.ts";
import { exactPath } from "../redact/exact-path.ts";
import { isUnder } from "../util/text.ts";
import type { Change } from "./changes.ts";
import type { CheckResult } from "./check-result.ts";
import type { Waiver } from "./policy-schema.ts";
import { changesInReach } from "./reach/changes.ts";
import type { GatedAspect } from "./reach/directions.ts";
import { hasReach, Reach } from "./reach/reach.ts";
import { Variation } from "./reach/variation.ts";
import { isAbove, isExpired, isNamedBy } from "./waivers.ts";

/** Captures of one image, which say how far the tenant may reach. */
export class Baseline {
  readonly reaches: Reach[];
  private readonly variation: Variation;

  constructor(analyses: readonly Analysis[]) {
    this.reaches = analyses.map((analysis) => new Reach(analysis));
    this.variation = new Variation(this.reaches);
  }

  /** What every one of the captures rules out, and what went out of sight since any of them. */
  concernsIn(now: Reach): Change[] {
    const keyOf = ({ aspect, subject }: Change): string => `${aspect} ${subject}`;
    const all = this.reaches.map((reach) => changesInReach(reach, now));
    const failing = all.map((changes) => changes.filter(({ direction }) => direction && direction !== "narrower"));
    const failingKeys = failing.map((changes) => new Set(changes.map(keyOf)));
    const widened = failing[0]?.filter((change) => failingKeys.every((keys) => keys.has(keyOf(change)))) ?? [];
    const lost = all.flat().filter(({ kind }) => kind === "no-longer-visible");
    return [
      ...widened.filter((change) => !this.variation.explains(change)),
      ...new Map(lost.map((change) => [keyOf(change), change])).values(),
    ];
  }
}

type Raised = Analysis["findings"]["raised"][number];

/** Each of these gives the tenant another user's rights at once. */
const HIGH_ASPECTS: GatedAspect[] = ["set-id program", "file capability", "uid", "sudo rule"];

/** The worst finding that is about the same thing as a change. */
function findingOn({ aspect, subject, paths = [] }: Change, { findings }: Analysis): Raised | undefined {
  const subjects = [subject, ...paths, ...(aspect === "group member" ? subject.split(":") : [])];
  const isAbout = (named: string): boolean =>
    subjects.some((each) => named === each || (each.startsWith("/") && exactPath(named.split(":")[0] ?? "") === each));
  return subject ? findings.raised.find((finding) => finding.subjects.some(isAbout)) : undefined;
}

function severityOf({ aspect, direction, after = "" }: Change, finding: Raised | undefined): Severity {
  const isHigh = HIGH_ASPECTS.includes(aspect as GatedAspect) || (aspect === "account" && after.startsWith("uid 0,"));
  const own = direction === "wider" || aspect === "rule file" ? "medium" : "low";
  if (isHigh && direction === "wider") return "high";
  return finding && isAbove(own, finding) ? finding.severity : own;
}

function covers(waiver: Waiver, change: Change, severity: Severity, finding: Raised | undefined): boolean {
  const { aspect, subject } = change;
  if (waiver.finding ? waiver.finding !== finding?.id : ![undefined, aspect.toLowerCase()].includes(waiver.change))
    return false;
  if (waiver.severity && isAbove(waiver.severity, { severity })) return false;
  // A path is matched whole, so that a word in it cannot excuse it.
  const isNamed = (pattern: string): boolean =>
    [pattern, exactPath(pattern)].some((spelling) => isNamedBy(spelling, subject, !subject.startsWith("/")));
  return waiver.subject?.some(isNamed) ?? true;
}

function toResult(change: Change, analysis: Analysis, waivers: readonly Waiver[], today: Date): CheckResult {
  const isLost = change.kind === "no-longer-visible";
  const finding = isLost ? undefined : findingOn(change, analysis);
  const severity = severityOf(change, finding);
  const fitting = waivers.filter((waiver) => covers(waiver, change, severity, finding));
  const waiver = fitting.find((each) => !isExpired(each, today));
  const unwaived = isLost ? "unknown" : "violated";
  return {
    expectation: "baseline",
    expected: change.aspect,
    status: waiver ? "waived" : unwaived,
    subject: change.subject || undefined,
    found: {
      code: "change",
      change,
      severity,
      finding: finding?.id,
      waiver: waiver?.reason,
      expired: fitting[0]?.expires,
    },
    waivers: fitting,
  };
}

/** What makes a comparison unsure, even if nothing changed. */
function doubts(now: Reach, baseline: Baseline): CheckResult[] {
  const doubt = (why: "cut" | "baseline-cut" | "no-walk" | "untried-writes", subject?: string): CheckResult => ({
    expectation: "baseline",
    expected: "the whole reach",
    status: "unknown",
    found: { code: "reach-unseen", why },
    subject,
  });
  const cutAt = ({ files, analysis }: Reach): string | undefined => {
    const cuts = [...files.byPath.values()].filter(({ inside }) => inside === "cut");
    const cutSource = Object.keys(analysis.capture.sources).find(
      (id) => id.startsWith("reach-") && analysis.capture.sources[id]?.status === "truncated",
    );
    return cuts.findLast(({ path }) => isUnder(path, cuts[0]?.path ?? ""))?.path ?? cutSource;
  };
  const [cut, baselineCut] = [cutAt(now), baseline.reaches.map(cutAt).find(Boolean)];
  const { signs, triedWrites } = now.analysis.facts.access.landlock;
  const hasUntriedWrites = signs.length > 0 && !triedWrites;
  return [
    ...(cut ? [doubt("cut", cut)] : []),
    ...(baselineCut && !cut ? [doubt("baseline-cut", baselineCut)] : []),
    ...(now.files.byPath.size ? [] : [doubt("no-walk")]),
    ...(hasUntriedWrites ? [doubt("untried-writes")] : []),
  ];
}

/** A result for each way in which the reach is wider than the baseline's, worst first. */
export function checkBaseline(
  analysis: Analysis,
  baseline: Baseline,
  waivers: readonly Waiver[],
  today: Date,
): CheckResult[] {
  const whole = { expectation: "baseline", expected: "the whole reach" } as const;
  if (!hasReach(analysis)) return [{ ...whole, status: "unknown", found: { code: "reach-unseen", why: "unasked" } }];
  const now = new Reach(analysis);
  const rank = ({ found }: CheckResult): number => (found.code === "change" ? SEVERITIES.indexOf(found.severity) : 0);
  const changes = baseline.concernsIn(now).map((change) => toResult(change, analysis, waivers, today));
  const results = [...changes.sort((a, b) => rank(b) - rank(a)), ...doubts(now, baseline)];
  const holds = results.every(({ status }) => status === "waived");
  return holds ? [...results, { ...whole, status: "holds", found: { code: "no-wider" } }] : results;
}
