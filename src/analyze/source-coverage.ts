import { SOURCE_IDS, type SourceId, SPECS } from "../catalogue/probes.ts";
import { isComplete, type Origin, type Status } from "../model/capture.ts";
import type { Sources } from "../model/records.ts";
import type { Facts } from "../sources/facts.ts";
import { hidepidOption } from "../sources/mounts.ts";
import { REFUSED_PATH } from "../sources/refused-paths.ts";
import { maskingMountPoints, mountPointMasking } from "../sources/shared/masked.ts";

export const WITHHELD_STATUSES: Status[] = ["denied", "masked", "timeout"];

/**
 * How much of a source a capture holds.
 * - complete: what the source does not show is not there.
 * - excerpt: only a part was asked for, as after `grep`. That proves no absence, but puts no name in doubt.
 * - refused: it was asked for, and all or part of it was withheld or cut, so it may hide anything.
 * - unasked: nobody looked.
 */
type CoverageLevel = "complete" | "excerpt" | "refused" | "unasked";

export interface SourceCoverage {
  level: CoverageLevel;
  status: Status;
  /** Some of it was read, though it was refused. */
  isPartlyRead: boolean;
  /** The paths that it was refused, or that the compact collector left out as `truncated`. */
  refusedPaths: { path: string; status?: string }[];
  /** Everything but `refusedPaths` was read. */
  lacksOnlyThosePaths: boolean;
}

interface CaptureView {
  sources: Sources;
  facts: Facts;
  origin: Origin;
}

/** With hidepid, /proc leaves out other users' processes, and no read fails. */
function isHiddenByProc(id: SourceId, { facts, origin }: CaptureView): boolean {
  if (id !== "processes" || origin === "transcript") return false;
  return Boolean(hidepidOption(facts.mounts)) && !facts.tenant.capabilities?.includes("CAP_SYS_PTRACE");
}

/** Skipping is no refusal if the source needs a flag, has nothing to look at, or cannot exist in a --root tree. */
function levelOfSkipped(id: SourceId, { sources, origin }: CaptureView): CoverageLevel {
  const { when, flag } = SPECS[id];
  const isBeyondTree = origin === "root" && !sources.get(id).partial;
  return !sources.isListed(id) || when || flag || isBeyondTree ? "unasked" : "refused";
}

/** A scan marks a source `partial` only after a refusal. People and the shell collector also shorten one on purpose. */
function levelOfPartial(
  id: SourceId,
  hasRefusedPaths: boolean,
  { sources, facts, origin }: CaptureView,
): CoverageLevel {
  if (origin === "live" || origin === "root" || hasRefusedPaths) return "refused";
  if (origin !== "collector") return "excerpt";
  const isListCut = sources.isListed("refused-paths") && !isComplete(sources.get("refused-paths"));
  return isListCut || mountPointMasking(id, maskingMountPoints(facts.mounts)) ? "refused" : "excerpt";
}

function levelOf(id: SourceId, hasRefusedPaths: boolean, view: CaptureView): CoverageLevel {
  const { status, partial } = view.sources.get(id);
  if (WITHHELD_STATUSES.includes(status) || isHiddenByProc(id, view)) return "refused";
  // The process list is cut only after our relatives and the processes that a signature names.
  if (status === "truncated") return id === "processes" && view.facts.processes.hasAllNear ? "excerpt" : "refused";
  if (status === "skipped") return levelOfSkipped(id, view);
  if (partial) return levelOfPartial(id, hasRefusedPaths, view);
  return status === "absent" && SPECS[id].alwaysExists ? "excerpt" : "complete";
}

/** Derives each source's coverage. A source's `note` is only for people, and is never read here. */
export function coverageBySource(view: CaptureView): Map<SourceId, SourceCoverage> {
  const { sources } = view;
  const refusals = sources.records(REFUSED_PATH);
  const isListWhole = isComplete(sources.get("refused-paths"));
  return new Map(
    SOURCE_IDS.map((id) => {
      const { status, partial = false } = sources.get(id);
      const refusedPaths = refusals
        .filter(({ source }) => source === id)
        .map(({ path = "/", status }) => ({ path, status }));
      const level = levelOf(id, refusedPaths.length > 0, view);
      const isPartlyRead = partial || status === "truncated" || status === "ok";
      const lacksOnlyThosePaths = partial && status !== "truncated" && isListWhole && refusedPaths.length > 0;
      return [id, { level, status, isPartlyRead, refusedPaths, lacksOnlyThosePaths }];
    }),
  );
}
