import type { SourceId } from "../catalogue/generated/source-ids.ts";
import type {
  Catalogue,
  ContainerSignature,
  DetectedSignature,
  Expectation,
  PlatformSignature,
  VmmSignature,
} from "../catalogue/types.ts";
import { compact, unique } from "../util/text.ts";
import type { Coverage } from "./coverage.ts";
import { atMost, catalogued, inferred, rank } from "./evidence.ts";
import type { Reason } from "./reasons.ts";
import { couldBeNamed, type MarkerKind, markerKind, type Score, type ScoringInput, score, toClaim } from "./score.ts";
import type { Claim, Evidence, VmmClaim } from "./types.ts";
import { versionOf } from "./version.ts";

/** Answers that name no product, most specific first. */
export const UNNAMED_VMMS = ["microvm", "other", "none"];
const VMM_SOURCES: SourceId[] = [
  "cmdline",
  "dmi",
  "acpi-tables",
  "acpi-devices",
  "device-tree",
  "virtio",
  "kernel-log",
];
const DEFAULT_DEPTH = 50;

type NameClaim = Claim<string, Reason>;

export interface Stack {
  vmm: VmmClaim<Reason>;
  containers: NameClaim[];
  platforms: NameClaim[];
  candidates: (NameClaim & { kind: string })[];
  notes: Reason[];
  /** The catalogue's entries for the claims above. */
  vmmEntry?: VmmSignature;
  containerEntries: ContainerSignature[];
  platformEntries: PlatformSignature[];
  expected: { [Key in "vmm" | "layout"]?: { value: NonNullable<Expectation[Key]>; platform: PlatformSignature } };
  /** Entries that are not named, but could be if every source had been seen. */
  notRuledOut: DetectedSignature[];
  /** Those of them for which a source was asked and refused, and platforms that a refusal may keep from giving a layout. */
  withheld: DetectedSignature[];
  /** What was not seen could give another VMM. */
  isVmmInDoubt: boolean;
}

/** Whether the kernel is one like gVisor's, which makes up its /proc and /sys. */
export function isOpaque({ containerEntries }: Pick<Stack, "containerEntries">): boolean {
  return containerEntries.some(({ opaque }) => opaque);
}

function isFirm({ confidence }: Score): boolean {
  return confidence === "high" || confidence === "medium";
}

function firmContainers(scores: Score<ContainerSignature>[]): Score<ContainerSignature>[] {
  const firm = scores.filter(isFirm);
  return firm
    .filter(({ entry }) => !firm.some((other) => entry.yieldsTo?.includes(other.entry.id)))
    .sort((a, b) => (a.entry.depth ?? DEFAULT_DEPTH) - (b.entry.depth ?? DEFAULT_DEPTH));
}

/** Providers before the products that rent from them, and general compute before both. */
function firmPlatforms(scores: Score<PlatformSignature>[]): Score<PlatformSignature>[] {
  const depth = ({ entry }: Score<PlatformSignature>): number =>
    ["compute", "provider", "agent", "local"].indexOf(entry.category) * 2 + (entry.provider ? 1 : 0);
  return scores.filter(isFirm).sort((a, b) => depth(a) - depth(b));
}

/** What was observed to run this kernel: a VMM, bare metal, or a kernel like gVisor's that hides both. */
type Host = Score<VmmSignature | ContainerSignature>;

/**
 * A platform that is known in no form on this host loses one step, so only one that was certain stays named. Nor is
 * it certain while a refused source could show such a host, or hiding the VMM would raise the confidence.
 */
function weighAgainstHost(
  scored: Score<PlatformSignature>,
  host: Host | undefined,
  hidingHost: SourceId[],
  catalogue: Catalogue,
): Score<PlatformSignature> {
  const { entry: platform, confidence, against } = scored;
  if (!isFirm(scored)) return scored;
  const opaqueIds = catalogue.containers.filter(({ opaque }) => opaque).map(({ id }) => id);
  const hosts = platform.expect.map(({ vmm, containers }) => containers?.find((id) => opaqueIds.includes(id)) ?? vmm);
  // A form with neither a VMM nor a kernel of its own can run anywhere.
  if (!hosts.length || hosts.some((id) => !id || id === host?.entry.id)) return scored;

  // A kernel like gVisor's passes on a few signs of its host, but not enough to make a VMM certain.
  const mayBeBelow = host?.confidence !== "high" && hosts.some((id) => id && opaqueIds.includes(id));
  if (host && !mayBeBelow) {
    const reason = inferred({ code: "unexpected-host", platform, host: host.entry });
    // Files travel with an image. A platform whose own program runs here as well has only moved to another VMM.
    const isRunning =
      host.entry.id !== "none" &&
      scored.hits.some(({ field, weight }) => weight !== "shared" && markerKind(field) === "process");
    const lowered = confidence === "high" ? (isRunning ? "high" : "medium") : "low";
    return { ...scored, confidence: lowered, against: [...against, reason] };
  }
  return confidence === "high" && hidingHost.length
    ? { ...scored, confidence: "medium", uncheckedVetoes: hidingHost }
    : scored;
}

/**
 * Files and variables travel with an image, so one of them says little of what runs it. The kernel shows whose VM this
 * is, and a running process shows the layout too.
 */
const VOUCHING_MARKERS: Record<keyof Stack["expected"], MarkerKind[]> = {
  vmm: ["kernel"],
  layout: ["kernel", "process"],
};

function vouchesFor(question: keyof Stack["expected"], { confidence, hits }: Score): boolean {
  const own = hits.filter(({ weight }) => weight !== "shared");
  return confidence === "high" || own.some(({ field }) => VOUCHING_MARKERS[question].includes(markerKind(field)));
}

/** The innermost platform that has something to say wins. If it cannot vouch for that, only an outer one that agrees can. */
function expectationOf<Key extends keyof Stack["expected"]>(
  question: Key,
  platforms: readonly Score<PlatformSignature>[],
  isSafe: (scored: Score<PlatformSignature>) => boolean,
): { value: NonNullable<Expectation[Key]>; platform: PlatformSignature } | undefined {
  const answers = platforms.flatMap((scored) => {
    const form = scored.entry.expect.find(({ when }) => !when || scored.hits.some(({ id }) => when.includes(id)));
    const value = form?.[question];
    return value ? [{ value, scored }] : [];
  });
  const answer = answers.findLast(({ value, scored }) => value === answers.at(-1)?.value && isSafe(scored));
  return answer && { value: answer.value, platform: answer.scored.entry };
}

/** Where a host was observed, and for general compute, the catalogue only adds a note, which is always safe. */
function expectations(platforms: readonly Score<PlatformSignature>[], host: Host | undefined): Stack["expected"] {
  return {
    vmm: expectationOf("vmm", platforms, (scored) => Boolean(host) || vouchesFor("vmm", scored)),
    layout: expectationOf(
      "layout",
      platforms,
      (scored) => scored.entry.category === "compute" || vouchesFor("layout", scored),
    ),
  };
}

interface VmmChoice {
  winner?: Score<VmmSignature>;
  rivals: Score<VmmSignature>[];
}

/** The most specific of the answers that name no product. */
function unnamedVmm(scores: readonly Score<VmmSignature>[]): Score<VmmSignature> | undefined {
  return UNNAMED_VMMS.flatMap((id) => scores.filter((scored) => scored.entry.id === id && isFirm(scored)))[0];
}

function bareMetal(scores: readonly Score<VmmSignature>[]): Score<VmmSignature> | undefined {
  const unnamed = unnamedVmm(scores);
  return unnamed?.entry.id === "none" ? unnamed : undefined;
}

/** Decisive signals beat weaker ones. Among equals, only one that nothing speaks against can win. */
function chooseNamedVmm(scores: readonly Score<VmmSignature>[]): VmmChoice {
  // A cloud brands its metal as it does its VMs, so there a name that anything speaks against is only branding.
  const isBranding = ({ against }: Score): boolean => against.length > 0 && Boolean(bareMetal(scores));
  const firm = scores.filter(
    (scored) => isFirm(scored) && !UNNAMED_VMMS.includes(scored.entry.id) && !isBranding(scored),
  );
  const decisive = firm.filter(({ isDecisive }) => isDecisive);
  const best = Math.max(...firm.map(({ confidence = "low" }) => rank(confidence)));
  const leaders = decisive.length ? decisive : firm.filter(({ confidence = "low" }) => rank(confidence) === best);
  if (leaders.length < 2) return { winner: leaders[0], rivals: [] };
  const unopposed = leaders.filter(({ against }) => !against.length);
  const winner = unopposed.length === 1 ? unopposed[0] : undefined;
  return { winner, rivals: leaders.filter((leader) => leader !== winner) };
}

/** What was observed of the VMM: a product, or failing that the most specific of the answers that name none. */
function observedVmm(
  scores: readonly Score<VmmSignature>[],
  { winner, rivals }: VmmChoice,
  coverage: Coverage,
): VmmClaim<Reason> {
  const fallback = unnamedVmm(scores);
  // Where products contend, bare metal is no answer.
  const chosen = winner ?? (rivals.length && fallback?.entry.id === "none" ? undefined : fallback);
  const claim = chosen ? toClaim(chosen, coverage) : unknownVmm([]);
  const unseen = winner ? claim.unseen : coverage.unseenAmong(VMM_SOURCES);
  if (!rivals.length) return { ...claim, unseen, version: winner && versionOf(winner) };
  const contrary = rivals.flatMap(({ evidence }) => evidence.filter(({ weight }) => weight !== "shared"));
  return { ...claim, unseen, confidence: atMost(claim.confidence, "medium"), against: [...claim.against, ...contrary] };
}

function observedHost(scores: readonly Score<VmmSignature>[]): Host | undefined {
  const { winner, rivals } = chooseNamedVmm(scores);
  return rivals.length ? winner : (winner ?? bareMetal(scores));
}

function unknownVmm(evidence: Evidence<Reason>[]): NameClaim {
  return { id: "unknown", name: "unknown", confidence: "low", basis: "inferred", evidence, against: [], unseen: [] };
}

function nameVmm(
  scores: readonly Score<VmmSignature>[],
  expected: Stack["expected"]["vmm"],
  isWithheld: (scored: Score) => boolean,
  coverage: Coverage,
): { vmm: NameClaim; weak: Score[]; notes: Reason[] } {
  const choice = chooseNamedVmm(scores);
  const { winner, rivals } = choice;
  let vmm = observedVmm(scores, choice, coverage);
  const notes: Reason[] = [];
  if (rivals.length)
    notes.push({ code: "signals-conflict", vmms: compact([winner, ...rivals]).map(({ entry }) => entry) });

  const listed = scores.find(({ entry }) => entry.id === expected?.value);
  if (expected && listed && listed !== winner) {
    const isOverruled = Boolean(winner || rivals.length || listed.against.length || vmm.id === "none");
    const reason: Reason = { code: "catalogue-vmm", platform: expected.platform, vmm: listed.entry, isOverruled };
    const base = toClaim(listed, coverage);
    if (isOverruled) notes.push(reason);
    // The catalogue answers for what nobody looked at, never for what was withheld.
    else if (!scores.some((scored) => !UNNAMED_VMMS.includes(scored.entry.id) && isWithheld(scored)))
      vmm = { ...base, confidence: "medium", basis: "catalogue", evidence: [catalogued(reason), ...base.evidence] };
  }
  const weak = winner ? rivals : scores.filter(({ entry }) => ![...UNNAMED_VMMS, vmm.id].includes(entry.id));
  return { vmm, weak, notes };
}

/** A kernel like gVisor's passes on signs of its host. While a refused source could show one, no VMM is firm. */
function sourcesHidingOpaqueKernel(
  withheld: readonly Score<ContainerSignature>[],
  { facts, coverage, signalCoverage }: ScoringInput,
): SourceId[] {
  // Such a kernel shows in its version, and has no virtio or ACPI devices.
  const { virtio, acpiDevices } = facts.machine;
  if (coverage.isComplete("kernel-version") || virtio.length || acpiDevices.length) return [];
  const signals = withheld.flatMap(({ entry }) => (entry.opaque ? entry.signals : []));
  return signalCoverage.refusedBehind(signals);
}

export function nameStack(catalogue: Catalogue, seen: ScoringInput): Stack {
  const { coverage, signalCoverage } = seen;
  const claim = (scored: Score): NameClaim => toClaim(scored, coverage);
  const containerScores = catalogue.containers.map((entry) => score(entry, seen));
  const containers = firmContainers(containerScores);
  const opaque = containers.find(({ entry }) => entry.opaque);
  const vmmScores = opaque ? [] : catalogue.vmms.map((entry) => score(entry, seen));
  const host = opaque ?? observedHost(vmmScores);
  const refusedFor = ({ entry }: Score): SourceId[] => signalCoverage.refusedBehind(entry.signals);
  const hidingHost = unique(vmmScores.flatMap(refusedFor)).filter((id) => VMM_SOURCES.includes(id));
  const platformScores = catalogue.platforms.map((entry) =>
    weighAgainstHost(score(entry, seen), host, hidingHost, catalogue),
  );
  const platforms = firmPlatforms(platformScores);
  const expected = expectations(platforms, host);
  const isWithheld = (scored: Score): boolean =>
    couldBeNamed(scored, (signal) => signalCoverage.refusedBehind([signal]).length > 0);

  const { vmm, weak, notes } = opaque
    ? { vmm: unknownVmm([inferred({ code: "opaque-kernel", container: opaque.entry })]), weak: [], notes: [] }
    : nameVmm(vmmScores, expected.vmm, isWithheld, coverage);
  const unnamed = [...vmmScores, ...containerScores, ...platformScores].filter((scored) => !isFirm(scored));
  const notRuledOut = unnamed
    .filter((scored) => {
      const { kind } = scored.entry;
      return couldBeNamed(scored, (signal) => !signalCoverage.rulesOut(signal, kind));
    })
    .map(({ entry }) => entry);
  const hiding = vmm.id === "unknown" ? [] : sourcesHidingOpaqueKernel(containerScores.filter(isWithheld), seen);
  // An answer that names no VMM is not the last word while a product could still be named.
  const couldNameProduct =
    ["unknown", "microvm", "other"].includes(vmm.id) && notRuledOut.some(({ kind }) => kind === "vmm");
  return {
    vmm: hiding.length
      ? {
          ...vmm,
          confidence: "low",
          against: [...vmm.against, inferred({ code: "vetoes-unchecked", sources: hiding })],
        }
      : vmm,
    isVmmInDoubt: vmm.basis === "catalogue" || couldNameProduct || hiding.length > 0,
    containers: containers.map(claim),
    platforms: platforms.map(claim),
    candidates: [...weak, ...unnamed.filter(({ entry }) => entry.kind !== "vmm")]
      .filter(({ confidence }) => confidence)
      .map((scored) => ({ kind: scored.entry.kind, ...claim(scored), confidence: "low" })),
    notes,
    vmmEntry: catalogue.vmms.find(({ id }) => id === vmm.id),
    containerEntries: containers.map(({ entry }) => entry),
    platformEntries: platforms.map(({ entry }) => entry),
    expected,
    notRuledOut,
    withheld: [
      ...unnamed.filter(isWithheld),
      ...platforms.filter((scored) => !vouchesFor("layout", scored) && refusedFor(scored).length > 0),
    ].map(({ entry }) => entry),
  };
}
