import { type SourceId, SPECS } from "../catalogue/probes.ts";
import type { Origin } from "../model/capture.ts";
import type { Sources } from "../model/records.ts";
import type { Facts } from "../sources/facts.ts";
import { unique } from "../util/text.ts";
import { coverageBySource, type SourceCoverage, WITHHELD_STATUSES } from "./source-coverage.ts";

const ROLE_SOURCES: SourceId[] = ["processes", "programs", "sockets", "vsock"];

/** The sources that each question rests on, beyond those that the signatures and the findings name. */
const QUESTIONS = {
  hardware: ["cpu", "dmi", "virtio"],
  addresses: ["addresses", "addresses6"],
  gateway: ["environment", "hosts"],
  roles: ROLE_SOURCES,
  layout: [
    ...ROLE_SOURCES,
    "mounts",
    "hosts",
    "environment",
    "trust",
    "status",
    "namespaces",
    "disks",
    "launchers",
    "allow-lists",
    "landlock",
  ],
  "boot-time": ["kernel-log", "systemd-analyze", "processes", "programs", "namespaces", "boot-time", "boot-stamp"],
} satisfies Record<string, SourceId[]>;

type Question = keyof typeof QUESTIONS;

/** Says how much of each source was read, so that a source that could not be read is never taken as empty. */
export class Coverage {
  private readonly bySource: Map<SourceId, SourceCoverage>;
  private readonly isUnprivileged: boolean;

  constructor(
    sources: Sources,
    facts: Facts,
    readonly origin: Origin,
  ) {
    const { uid, capabilities, namespaces } = facts.tenant;
    this.bySource = coverageBySource({ sources, facts, origin });
    this.isUnprivileged = Boolean(uid) || namespaces.pid === "child" || capabilities?.includes("CAP_SYSLOG") === false;
  }

  of(id: SourceId): SourceCoverage {
    return this.bySource.get(id) as SourceCoverage;
  }

  isComplete(id: SourceId): boolean {
    return this.of(id).level === "complete";
  }

  isRefused(id: SourceId): boolean {
    return this.of(id).level === "refused";
  }

  /** Whether the source needs root and the tenant lacks it, so that no scan by this tenant could read it. */
  isOutOfReach(id: SourceId): boolean {
    return Boolean(SPECS[id].needsRoot) && (this.isUnprivileged || this.origin === "root");
  }

  sawAll(question: Question): boolean {
    return QUESTIONS[question].every((id) => this.isComplete(id));
  }

  /** The refused sources that could change the answer. */
  refusedFor(question: Question): SourceId[] {
    return QUESTIONS[question].filter((id) => this.isRefused(id) && !this.isOutOfReach(id));
  }

  /** Whether every file that the tenant could reach was seen. A file behind a closed folder is out of its reach. */
  sawAllInReach(id: SourceId): boolean {
    const { level, refusedPaths, lacksOnlyThosePaths } = this.of(id);
    const lacksOnlyClosedPaths = lacksOnlyThosePaths && refusedPaths.every(({ status }) => status === "denied");
    return level === "complete" || (lacksOnlyClosedPaths && this.origin !== "root");
  }

  /** Those of the sources that were withheld entirely, for a claim's `unseen`. */
  unseenAmong(ids: readonly SourceId[]): SourceId[] {
    return unique(ids).filter(
      (id) => WITHHELD_STATUSES.includes(this.of(id).status) && !this.of(id).lacksOnlyThosePaths,
    );
  }
}

/** The paths that were withheld from a source, without those that the compact collector left out to save room. */
export function withheldPaths({ refusedPaths }: SourceCoverage): string[] {
  return refusedPaths.filter(({ status }) => status !== "truncated").map(({ path }) => path);
}
