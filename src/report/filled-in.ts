import { roleHolders } from "../analyze/roles.ts";
import { isFilledIn } from "./console-blocks.ts";
import { decidingEvidence } from "./topics/machine.ts";
import type { Report } from "./types.ts";

/** In a reconstruction's report, changes `observed` to `inferred` wherever the source was filled in. */
export function withFilledInMarked(report: Report): Report {
  if (!Object.keys(report.sources).some((id) => isFilledIn(report, id))) return report;
  const marked = structuredClone(report);
  const { verdict, candidates, roles, findings, rows } = marked;
  const claims = [verdict.vmm, ...verdict.containers, ...verdict.platforms, ...candidates];
  const evidence = [
    ...[...claims, verdict.layout].flatMap((claim) => [...claim.evidence, ...claim.against]),
    ...[...Object.values(verdict.layout.traits), ...findings].flatMap((part) => part.evidence),
    ...roleHolders(roles).map((actor) => actor.evidence),
  ];
  for (const item of evidence)
    if (item.basis === "observed" && isFilledIn(report, item.source)) item.basis = "inferred";
  for (const claim of claims)
    if (claim.basis === "observed" && decidingEvidence(claim).every(({ basis }) => basis !== "observed"))
      claim.basis = "inferred";
  // A row does not record its sources, so any row could depend on one that was filled in.
  for (const row of rows) if (row.basis === "observed") row.basis = "inferred";
  return marked;
}
