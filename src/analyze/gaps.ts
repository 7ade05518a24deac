import type { SourceId } from "../catalogue/probes.ts";
import { compact } from "../util/text.ts";
import type { Analysis } from "./analyze.ts";
import { isOpaque } from "./stack.ts";

const MAX_SOURCES = 6;

/** For a transcript: the few sources that would best answer what it left undecided. */
export function nextSources({ capture, stack, layout, sources, facts }: Analysis): SourceId[] {
  if (capture.origin !== "transcript") return [];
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
