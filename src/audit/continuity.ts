import type { Analysis } from "../analyze/analyze.ts";
import type { Disk } from "../sources/disks.ts";

/** A larger jump in the boot time is more than a time daemon would correct. */
const MAX_CLOCK_DRIFT_SECONDS = 60;

/** What became of something between two captures, and why: a code here, and its words in a report. */
export interface Fate<Status extends string, Why extends string = string> {
  status: Status;
  why: Why;
}

export type BootFate = Fate<
  "same" | "restored" | "new" | "unknown",
  | "id-unseen"
  | "id-differs"
  | "restore-counted"
  | "count-fell"
  | "clock-moved"
  | "clock-set"
  | "maybe-clones"
  | "restore-unseen"
  | "none-counted"
  | "id-same"
> & {
  /** How far the boot time moved. */
  seconds?: number;
};
export type DiskFate = Fate<
  "survived" | "replaced" | "same-identity" | "read-only" | "unknown",
  | "serial-differs"
  | "no-writes"
  | "same-boot"
  | "counter-goes-on"
  | "counter-went-back"
  | "counter-restarts"
  | "serial-same"
  | "no-sign"
>;
export type CredentialFate = Fate<"rotated" | "kept" | "unknown", "age-unseen" | "not-written" | "written-again">;

/** Whether the boot, the disks and the credentials of one capture survived into the next. */
export interface Continuity {
  boot: BootFate;
  disks: ({ name: string } & DiskFate)[];
  credentials: ({ path: string } & CredentialFate)[];
}

/** Compares the counts of restores of two captures that have the same boot id. */
function restoreFate(before: Analysis, after: Analysis): BootFate | undefined {
  const [a, b] = [before.facts.boot, after.facts.boot];
  // If the first capture could not show restores, one that the second counts may have come before both.
  const couldShowRestores =
    a.countsRestores || (before.coverage.isComplete("kernel-log") && !b.countsRestores) || a.restores > 0;
  if (b.restores < a.restores && b.countsRestores) return { status: "unknown", why: "count-fell" };
  if (b.restores > a.restores && couldShowRestores) return { status: "restored", why: "restore-counted" };
  return undefined;
}

/** Sandboxes are commonly started from a microVM's snapshot, and a VM with no name may be one. */
function isLikelySnapshotted({ stack: { vmm, vmmEntry } }: Analysis): boolean {
  return Boolean(vmmEntry?.minimal || vmmEntry?.restoreInterrupt) || vmm.id === "other";
}

function bootFate(before: Analysis, after: Analysis): BootFate {
  const [a, b] = [before.facts.boot, after.facts.boot];
  if (!a.bootId || !b.bootId) return { status: "unknown", why: "id-unseen" };
  if (a.bootId !== b.bootId) return { status: "new", why: "id-differs" };
  const restore = restoreFate(before, after);
  if (restore) return restore;
  const isCounted = a.countsRestores && b.countsRestores;
  // The boot time is worked out from the clock, so it moves whenever the clock is set.
  const seconds = a.bootedAt && b.bootedAt ? Math.abs(b.bootedAt - a.bootedAt) : 0;
  const hasClockMoved = seconds > MAX_CLOCK_DRIFT_SECONDS;
  const isBareMetal = after.stack.vmm.id === "none";
  if (hasClockMoved && !isCounted && !isBareMetal) return { status: "unknown", why: "clock-moved", seconds };
  // Clones of one snapshot share the boot id, the count and the clock.
  if (a.restores || b.restores) return { status: "unknown", why: "maybe-clones" };
  if (!isCounted && isLikelySnapshotted(after)) return { status: "unknown", why: "restore-unseen" };
  if (hasClockMoved) return { status: "same", why: "clock-set", seconds };
  return { status: "same", why: b.countsRestores ? "none-counted" : "id-same" };
}

/** Compares ext4's lifetime write counter across two boots. */
function writeCounterFate({ written: was }: Disk, { written: now }: Disk): DiskFate | undefined {
  if (!was || !now) return undefined;
  if (now.atMount >= was.now && now.atMount > was.atMount) return { status: "survived", why: "counter-goes-on" };
  if (now.atMount < was.atMount) return { status: "replaced", why: "counter-went-back" };
  if (now.atMount === was.atMount && was.now > was.atMount) return { status: "replaced", why: "counter-restarts" };
  return undefined;
}

function diskFate(before: Disk, after: Disk, boot: BootFate["status"]): DiskFate {
  if (before.identity && after.identity && before.identity !== after.identity)
    return { status: "replaced", why: "serial-differs" };
  if (after.owner === "theirs" && before.owner === "theirs") return { status: "read-only", why: "no-writes" };
  if (boot === "same") return { status: "survived", why: "same-boot" };
  // After a restore the counters come from the saved memory, not from the disk.
  const byCounter = boot === "new" && writeCounterFate(before, after);
  if (byCounter) return byCounter;
  if (before.identity && after.identity) return { status: "same-identity", why: "serial-same" };
  return { status: "unknown", why: "no-sign" };
}

export function continuityOf(earlier: Analysis, later: Analysis): Continuity {
  const [a, b] = [earlier.facts, later.facts];
  const boot = bootFate(earlier, later);
  return {
    boot,
    disks: b.disks.flatMap((after) => {
      // Drive letters can change between boots.
      const before =
        a.disks.find(({ identity }) => identity && identity === after.identity) ??
        a.disks.find(({ label }) => label === after.label);
      return before ? { name: after.label, ...diskFate(before, after, boot.status) } : [];
    }),
    credentials: b.credentialFiles.flatMap(({ path, modified }): Continuity["credentials"] => {
      const before = a.credentialFiles.find((file) => file.path === path);
      if (!before) return [];
      if (!modified || !before.modified) return [{ path, status: "unknown", why: "age-unseen" }];
      if (modified === before.modified) return [{ path, status: "kept", why: "not-written" }];
      return [{ path, status: "rotated", why: "written-again" }];
    }),
  };
}
