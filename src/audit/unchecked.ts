import type { Analysis } from "../analyze/analyze.ts";
import { REACHED } from "../sources/reach-files.ts";
import type { Policy } from "./policy-schema.ts";
import { REACH_SOURCES, sawAll } from "./reach/sources.ts";
import { isAbove } from "./waivers.ts";

/** Something that a check leaves out, whatever its result. `names` are paths, findings or sources. */
export interface Unchecked {
  what:
    | "reach"
    | "findings"
    | "lesser-findings"
    | "unsought-findings"
    | "contents"
    | "secrets"
    | "egress"
    | "skipped"
    | "hidden"
    | "untried"
    | "sources";
  names?: string[];
}

function besidesBaseline(analysis: Analysis): Unchecked[] {
  const { sources, coverage } = analysis;
  const records = sources.records(REACHED);
  const folders = (wanted: string): string[] =>
    records.flatMap(({ path = "", inside }) => (inside === wanted ? path : []));
  return [
    { what: "contents" },
    ...(coverage.of("secrets").level === "unasked" ? [{ what: "secrets" } as const] : []),
    { what: "skipped", names: folders("skipped") },
    { what: "hidden", names: folders("hidden") },
    { what: "untried", names: records.flatMap(({ path = "", can }) => (can?.includes("?") ? path : [])) },
    { what: "sources", names: REACH_SOURCES.filter((id) => !sawAll(analysis, id)) },
  ];
}

function besidesPolicy({ findings }: Analysis, { expect: { maxSeverity }, mayBeUnchecked = [] }: Policy): Unchecked[] {
  if (maxSeverity === undefined) return [{ what: "reach" }, { what: "findings" }];
  const isOpen = (id: string): boolean =>
    findings.unchecked.some((each) => each.id === id) ||
    findings.raised.some((each) => each.id === id && each.isPartial);
  return [
    { what: "reach" },
    { what: "lesser-findings", names: findings.raised.flatMap((each) => (isAbove(maxSeverity, each) ? [] : each.id)) },
    { what: "unsought-findings", names: mayBeUnchecked.filter(isOpen) },
  ];
}

export function listUnchecked(analysis: Analysis, policy: Policy, hasBaseline: boolean): Unchecked[] {
  const all = hasBaseline ? besidesBaseline(analysis) : besidesPolicy(analysis, policy);
  if (!analysis.facts.egress.attempts.length) all.push({ what: "egress" });
  return all.filter(({ names }) => names?.length !== 0);
}
