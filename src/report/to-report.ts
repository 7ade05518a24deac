import type { Analysis } from "../analyze/analyze.ts";
import { FINDINGS } from "../analyze/findings.ts";
import { nextSources } from "../analyze/gaps.ts";
import type { Reason } from "../analyze/reasons.ts";
import { type RoleHolder, roleHolders } from "../analyze/roles.ts";
import { type Pid1Access, programPath } from "../analyze/seal.ts";
import type { Stack } from "../analyze/stack.ts";
import {
  type Claim,
  type Evidence,
  type PlatformClaim,
  TRAIT_IDS,
  type Trait,
  type Traits,
  type Verdict,
} from "../analyze/types.ts";
import { SOURCE_IDS, type SourceId, SPECS } from "../catalogue/probes.ts";
import type { PlatformSignature } from "../catalogue/types.ts";
import { cachedSpellings, matchesProcess } from "../process/match.ts";
import { listenerNames } from "../sources/sockets.ts";
import { compact } from "../util/text.ts";
import { boxOf, isFilledIn, type UnwordedReport } from "./box.ts";
import { creditOf } from "./credit.ts";
import { plainText } from "./document.ts";
import { decidingEvidence } from "./evidence.ts";
import { describeReason } from "./reasons.ts";
import { answer } from "./topics/answer.ts";
import { rowsOf, topicsOf } from "./topics/index.ts";
import type { Actor, Report } from "./types.ts";

const MAX_EVIDENCE = 20;

const MEMORY_WORDS: Record<Pid1Access["because"], string> = {
  "yama-forbids": "Yama allows no one to attach",
  "links-closed": "even its links are closed to you",
  "too-little-seen": "too little was seen",
  "yama-needs-capability": "Yama asks for CAP_SYS_PTRACE, which you lack",
  "security-module": "only a security module could refuse it",
  "no-obstacle": "nothing visible stands in the way",
};

const ROOT_WOULD_ADD: { [Id in SourceId]?: string } = {
  "acpi-tables": "the VMM's signature in the ACPI tables",
  "kernel-log": "the kernel log, with the time to init",
  "runtime-sockets": "a container runtime's socket in a folder that is closed to you",
  launchers: "any unit or supervisor entry that is closed to you",
  "service-files": "the files of any service whose unit or program is closed to you",
  sudo: "the rules of sudo",
  "socket-files": "any socket in a folder that is closed to you",
  secrets: "any secret in a file that is closed to you",
  vault: "any vault in a folder that is closed to you",
  credentials: "any credential file in a folder that is closed to you",
};

function wordEvidence(evidence: Evidence<Reason>): Evidence {
  return { ...evidence, says: describeReason(evidence.says) };
}

function wordClaim<Typed extends Claim<string, Reason>>(
  claim: Typed,
): Omit<Typed, "evidence" | "against"> & Pick<Claim, "evidence" | "against"> {
  const [reason] = claim.evidence.map(({ says }) => says);
  const isPublished = reason?.code === "catalogue-vmm" || reason?.code === "catalogue-layout";
  const credit = isPublished ? creditOf(reason.platform) : undefined;
  return { ...claim, credit, evidence: claim.evidence.map(wordEvidence), against: claim.against.map(wordEvidence) };
}

function wordPlatform(claim: Claim<string, Reason>, entry: PlatformSignature): PlatformClaim {
  const { category, fleet, reported: published, inBrief } = entry;
  const { seal, lifecycle, inbound, durable, model } = published ?? {};
  const reported = published && { seal, lifecycle, inbound, durable, model };
  return { ...wordClaim(claim), category, fleet, published, inBrief, reported, reportedBy: creditOf(entry) };
}

function wordVerdict({ stack, layout: { claim } }: Analysis): Verdict {
  const wordTrait = ({ value, evidence }: Trait<Reason>): Trait => ({ value, evidence: evidence.map(wordEvidence) });
  const traits = TRAIT_IDS.map((id) => [id, wordTrait(claim.traits[id])]);
  return {
    vmm: { ...wordClaim(stack.vmm), isMinimal: stack.vmmEntry?.minimal },
    containers: stack.containers.map(wordClaim),
    platforms: stack.platforms.map((each, i) => wordPlatform(each, stack.platformEntries[i] as PlatformSignature)),
    layout: { ...wordClaim(claim), traits: Object.fromEntries(traits) as Traits },
  };
}

function toActor(holder: RoleHolder, { platformEntries }: Stack): Actor {
  const { process, evidence, inspection, programSeal, readOnlyMount } = holder;
  return {
    pid: process.pid,
    name: process.label,
    evidence: wordEvidence(evidence),
    isKnown: holder.isKnown,
    inspection,
    programSeal,
    listeners: listenerNames(holder.sockets),
    path: programPath(process),
    readOnlyMount,
    platform: platformEntries.findLast(({ operators = [] }) => matchesProcess(operators, cachedSpellings(process)))
      ?.name,
  };
}

function whatRootWouldAdd({ facts, sources }: Analysis): string[] {
  if (facts.tenant.uid === 0) return [];
  const denied = SOURCE_IDS.filter((id) => sources.get(id).status === "denied");
  const hasClosedProcesses = facts.processes.list.some(({ links }) => links === "denied");
  return compact([
    ...denied.map((id) => ROOT_WOULD_ADD[id] ?? `the source ${id}`),
    hasClosedProcesses && "the programs and sockets of other users' processes, and whether they are sealed",
  ]);
}

/** In a reconstruction's report, changes `observed` to `inferred` wherever the source was filled in. */
function withFilledInMarked(report: Report): Report {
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

export function toUnwordedReport(analysis: Analysis): UnwordedReport {
  const { capture, sources, stack, layout, roles, findings, facts } = analysis;
  const { pid1 } = roles;
  const verdict = wordVerdict(analysis);
  const actors = {
    operators: roles.operators.map((holder) => toActor(holder, stack)),
    harnesses: roles.harnesses.map((holder) => toActor(holder, stack)),
    modelCallers: roles.modelCallers.map(({ process, evidence, mayBeHarness }) => ({
      pid: process.pid,
      name: process.label,
      evidence: wordEvidence(evidence),
      path: programPath(process),
      mayBeHarness,
    })),
    pid1: pid1 && { dumpable: pid1.dumpable, memory: pid1.memory, memoryReason: MEMORY_WORDS[pid1.because] },
  };
  const nextCommands = nextSources(analysis).map((id) => SPECS[id].equivalent);
  return {
    schemaVersion: 1,
    origin: capture.origin,
    collectedAt: capture.collectedAt,
    verdict,
    candidates: stack.candidates.map(wordClaim),
    notes: [...(capture.notes ?? []), ...[...stack.notes, ...layout.notes].map(describeReason)],
    roles: actors,
    findings: findings.raised.map(({ id, severity, evidence, subjects }) => {
      const { title, remedy } = FINDINGS[id];
      return { id, severity, title, subjects, evidence: evidence.slice(0, MAX_EVIDENCE), remedy };
    }),
    uncheckedFindings: findings.unchecked,
    gaps: { rootWouldAdd: whatRootWouldAdd(analysis), nextCommands },
    unreadLines: capture.unreadLines,
    facts,
    sources: Object.fromEntries(
      SOURCE_IDS.map((id) => {
        // A fixed order of keys, whatever order the capture had.
        const { status, partial, note, lines } = sources.get(id);
        return [id, { status, partial, note, lines }];
      }),
    ),
  };
}

/** Puts an analysis into words. This is what `--format json` prints, and what a post is made from. */
export function toReport(analysis: Analysis): Report {
  const report = toUnwordedReport(analysis);
  const box = boxOf(report);
  const worded = { ...report, summary: plainText(answer(box)), rows: rowsOf(topicsOf(box)) };
  return report.origin === "reconstruction" ? withFilledInMarked(worded) : worded;
}
