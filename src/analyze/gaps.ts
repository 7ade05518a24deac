import { SOURCE_IDS, type SourceId } from "../catalogue/probes.ts";
import { compact } from "../util/text.ts";
import type { Analysis } from "./analyze.ts";
import { isOpaque } from "./stack.ts";

/** What could not be seen, and how to see it. */
export interface Gaps {
  /** The sources that were denied to an ordinary user, and whether other users' processes were too. */
  rootWouldAdd: { sources: SourceId[]; hasClosedProcesses: boolean };
  /** For a transcript: the few sources that would best answer what it left undecided. */
  nextSources: SourceId[];
}

const MAX_SOURCES = 6;

function nextSources({ stack, layout, sources, facts }: Analysis): SourceId[] {
  const { vmm, containers, platforms } = stack;
  const isVmmOpen = (vmm.confidence !== "high" || vmm.id === "other") && !isOpaque(stack);
  const isLayoutOpen = layout.claim.basis === "catalogue" || layout.claim.confidence === "low";
  const wanted = compact<SourceId[]>([
    isVmmOpen && ["cmdline", "virtio", "dmi"],
    isLayoutOpen && ["processes"],
    !containers.length && ["mounts"],
    (isLayoutOpen || !platforms.length) && ["environment", "hosts"],
    isVmmOpen && ["acpi-devices", "kernel-log"],
    isLayoutOpen && ["programs", "status"],
  ]).flat();
  // Most pasted process lists are filtered or have no PPID column, so the status alone is not enough.
  const hasProcessTree = facts.processes.list.some(({ ppid }) => ppid === 0);
  const isMissing = (id: SourceId): boolean =>
    id === "processes" ? !hasProcessTree : sources.get(id).status === "skipped";
  return wanted.filter(isMissing).slice(0, MAX_SOURCES);
}

export function findGaps(analysis: Analysis): Gaps {
  const { capture, facts, sources } = analysis;
  const isRoot = facts.tenant.uid === 0;
  return {
    rootWouldAdd: {
      sources: isRoot ? [] : SOURCE_IDS.filter((id) => sources.get(id).status === "denied"),
      hasClosedProcesses: !isRoot && facts.processes.list.some(({ links }) => links === "denied"),
    },
    nextSources: capture.origin === "transcript" ? nextSources(analysis) : [],
  };
}
