import type { SourceId } from "../catalogue/generated/source-ids.ts";
import { SPECS } from "../catalogue/generated/source-specs.ts";
import { type DetectedSignature, SIGNAL_FIELDS, type Signal, type SignalField } from "../catalogue/types.ts";
import { isComplete } from "../model/outcome.ts";
import type { FieldsOf } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import type { Origin, Status } from "../model/types.ts";
import { redactPath } from "../redact/values.ts";
import type { Facts } from "../sources/facts.ts";
import { hidepidOption } from "../sources/mounts.ts";
import type { Process } from "../sources/processes.ts";
import { REFUSED_PATH } from "../sources/refused-paths.ts";
import { oncePer } from "../util/memo.ts";
import { isUnder, unique } from "../util/text.ts";
import { FIELD_SOURCES } from "./fields.ts";

/** The sources that each question rests on, beyond those that the signatures and the findings name. */
const QUESTIONS = {
  hardware: ["cpu", "dmi", "virtio"],
  addresses: ["addresses", "addresses6"],
  gateway: ["environment", "hosts"],
  roles: ["processes", "programs", "sockets", "vsock"],
  layout: [
    "processes",
    "programs",
    "sockets",
    "vsock",
    "mounts",
    "hosts",
    "environment",
    "trust",
    "status",
    "namespaces",
    "disks",
    "launchers",
  ],
  "boot-time": ["kernel-log", "systemd-analyze", "processes", "programs", "namespaces", "boot-time", "boot-stamp"],
} satisfies Record<string, SourceId[]>;

export type Question = keyof typeof QUESTIONS;

/** A box has these things even where the files that list them are missing, as under gVisor or in a saved tree. */
const MAY_BE_MISSING: SourceId[] = [
  "addresses",
  "routes",
  "cmdline",
  "mounts",
  "status",
  "processes",
  "sockets",
  "udp",
  "socket-files",
  "groups",
];
const WITHHELD: Status[] = ["denied", "masked", "timeout"];

/** How much of a source a capture holds, for telling whether two captures can be compared. */
export type Visibility = "seen" | "partly" | "refused" | "unasked";

/** What holds for every signal of one field. */
interface FieldCoverage {
  main: SourceId;
  sawMain: boolean;
  /** Where markers could not be looked for, if they were everywhere else. */
  closedPaths: string[] | undefined;
  isBeyondScans: boolean;
  /** No other source of the field was refused that this tenant could have read. */
  sawOthers: boolean;
  refused: SourceId[];
}

const storedMarkers = oncePer(({ match }: Signal) => match.map((marker) => redactPath(marker)));

function sawSignal({ sawMain, closedPaths }: FieldCoverage, signal: Signal): boolean {
  if (!closedPaths) return sawMain;
  return !closedPaths.some((path) => storedMarkers(signal).some((marker) => isUnder(marker, path)));
}

/**
 * The one place that decides whether enough was seen, for the scores, the traits, the findings, `check`, `diff` and
 * `compare`. It tells three things apart:
 * - complete: what the source does not show is not there;
 * - refused: it was asked for and withheld or cut, wholly or in part, so it may hide anything;
 * - neither: nobody asked, as in a short transcript. That proves no absence, but puts no name in doubt.
 */
export class Coverage {
  private readonly refusedPaths: FieldsOf<typeof REFUSED_PATH>[];
  /** Every signal of the catalogue asks, and most of them about the same few sources. */
  private readonly byField = new Map<SignalField, FieldCoverage>();

  constructor(
    private readonly sources: Sources,
    private readonly facts: Facts,
    private readonly origin: Origin,
  ) {
    this.refusedPaths = sources.records(REFUSED_PATH);
  }

  isComplete(id: SourceId): boolean {
    const source = this.sources.get(id);
    return (
      isComplete(source) && !this.isHiddenByProc(id) && !(source.status === "absent" && MAY_BE_MISSING.includes(id))
    );
  }

  isRefused(id: SourceId): boolean {
    const { status, partial, note } = this.sources.get(id);
    if (WITHHELD.includes(status) || this.isHiddenByProc(id)) return true;
    // The list of processes is cut only after those near us and those that a signature names.
    if (status === "truncated") return id !== "processes" || !this.facts.processes.hasAllNear;
    // A command that has nothing to ask about is skipped, and so is whatever a tree cannot hold.
    if (status === "skipped") {
      const { when, flag } = SPECS[id];
      return this.sources.isListed(id) && !(when ?? flag) && (this.origin !== "root" || Boolean(partial));
    }
    return Boolean(partial && (note || this.refusalsOf(id).length));
  }

  sawAll(question: Question): boolean {
    return QUESTIONS[question].every((id) => this.isComplete(id));
  }

  /** The refused sources that could change the answer. */
  refusedFor(question: Question): SourceId[] {
    return QUESTIONS[question].filter((id) => this.isWithheld(id));
  }

  /** Refused, and not merely as it is to every tenant like this one. */
  isWithheld(id: SourceId): boolean {
    return this.isRefused(id) && !this.isOutOfReach(id);
  }

  /** Whether every file that the tenant could reach was seen. One behind a folder that is closed to it is not such a file. */
  sawAllInReach(id: SourceId): boolean {
    const isClosed = ({ status }: { status?: string }): boolean => status === "denied";
    return this.isComplete(id) || (this.origin !== "root" && (this.onlyGapsOf(id)?.every(isClosed) ?? false));
  }

  /** The paths that a source was refused, if it read all the rest. */
  onlyPathsRefused(id: SourceId): string[] | undefined {
    return this.onlyGapsOf(id) && this.pathsRefused(id);
  }

  pathsRefused(id: SourceId): string[] {
    return this.refusalsOf(id).flatMap(({ path, status }) => (status === "truncated" ? [] : (path ?? [])));
  }

  /** A kernel that runs in user space shows in its version, and has no virtio or ACPI devices. */
  sawKindOfKernel(): boolean {
    const { virtio, acpiDevices } = this.facts.machine;
    return this.isComplete("kernel-version") || virtio.length > 0 || acpiDevices.length > 0;
  }

  /** Enough of the mount table to say which mount holds a program. What a collector trims holds none. */
  sawMounts(): boolean {
    return this.sources.get("mounts").status === "ok" && !this.isRefused("mounts");
  }

  /** Compact collector output leaves out the Unix sockets that no described process holds. */
  sawAllUnixSockets(): boolean {
    return this.isComplete("sockets") && !this.refusalsOf("sockets").length;
  }

  /** Without a vsock device nothing outside could reach such a listener, so a list that cannot be had is not missed. */
  sawAllVsock(): boolean {
    const { machine, sockets } = this.facts;
    const mayHaveVsock =
      machine.virtio.some(({ type }) => type === "vsock") || sockets.some(({ protocol }) => protocol === "vsock");
    return this.isComplete("vsock") || (this.isComplete("virtio") && !mayHaveVsock && !this.isRefused("vsock"));
  }

  /** Every process where an operator or harness could be is listed, and our line of ancestors leads to the top. */
  sawProcessTree(ancestors: readonly Process[]): boolean {
    const { hasAllNear, list, selfPid } = this.facts.processes;
    const top = ancestors.at(-1) ?? list.find(({ pid }) => pid === selfPid);
    return hasAllNear && list.some(({ pid }) => pid === 1) && (top === undefined || top.ppid === 0);
  }

  /** For a signal that holds when nothing matches. */
  sawWholeField(field: SignalField): boolean {
    const { dmi, hasHypervisorFlag } = this.facts.machine;
    if (field === "dmi") return dmi !== undefined;
    if (field === "cpu-flag") return hasHypervisorFlag !== undefined;
    // Only the catalogued paths are looked for.
    return field !== "path" && this.isComplete(FIELD_SOURCES[field][0]);
  }

  /** The refused sources that could hold what a signal looks for. A complete main source answers for the others. */
  refusedBehind(signal: Signal): readonly SourceId[] {
    const field = this.fieldCoverage(signal.field);
    return field.refused.length && sawSignal(field, signal) ? [] : field.refused;
  }

  /** No signal at all has a refused source behind it. */
  refusesNoField(): boolean {
    return SIGNAL_FIELDS.every((field) => !this.fieldCoverage(field).refused.length);
  }

  refusedBehindAny(signals: readonly Signal[]): SourceId[] {
    const ids: SourceId[] = [];
    for (const signal of signals) for (const id of this.refusedBehind(signal)) if (!ids.includes(id)) ids.push(id);
    return ids;
  }

  /** Whether a signal that did not match is known not to hold, as far as any scan by this tenant could tell. */
  rulesOut(signal: Signal, kind: DetectedSignature["kind"]): boolean {
    const field = this.fieldCoverage(signal.field);
    // Every container leaves a mark in the files, but many a platform only in the environment, which a tree lacks.
    const isBeyondTree = field.main === "environment" && this.origin === "root" && kind !== "platform";
    return (field.isBeyondScans || isBeyondTree || sawSignal(field, signal)) && field.sawOthers;
  }

  /** For a claim's `unseen`: those of the sources that were withheld, not merely in some part that has no bearing. */
  unseenAmong(ids: readonly SourceId[]): SourceId[] {
    return unique(ids).filter((id) => WITHHELD.includes(this.sources.get(id).status) && !this.onlyGapsOf(id));
  }

  visibilityOf(id: SourceId): Visibility {
    const source = this.sources.get(id);
    if (this.isRefused(id)) return source.partial || source.status === "truncated" ? "partly" : "refused";
    return source.status === "skipped" ? "unasked" : "seen";
  }

  /** Earlier releases stored a source as whole, or as absent, when only a part of it was refused. */
  get marksRefusedParts(): boolean {
    return this.sources.isListed("refused-paths");
  }

  /** With hidepid, /proc leaves out other users' processes, and no read fails. */
  private isHiddenByProc(id: SourceId): boolean {
    const { mounts, tenant } = this.facts;
    return (
      id === "processes" &&
      this.origin !== "transcript" &&
      Boolean(hidepidOption(mounts)) &&
      !tenant.capabilities?.includes("CAP_SYS_PTRACE")
    );
  }

  /** Refused as it is to every tenant like this one. */
  private isOutOfReach(id: SourceId): boolean {
    const { uid, capabilities, namespaces } = this.facts.tenant;
    const isUnprivileged = Boolean(uid) || namespaces.pid === "child" || capabilities?.includes("CAP_SYSLOG") === false;
    return Boolean(SPECS[id].needsRoot) && (isUnprivileged || this.origin === "root");
  }

  /** A tree that was saved without its /proc or /sys withholds nothing, any more than a short transcript does. */
  private isMissingFromTree(id: SourceId): boolean {
    return this.origin === "root" && this.sources.get(id).status === "masked" && !this.refusalsOf(id).length;
  }

  private fieldCoverage(field: SignalField): FieldCoverage {
    const known = this.byField.get(field);
    if (known) return known;
    const ids = FIELD_SOURCES[field];
    const [main, ...others] = ids;
    const coverage = {
      main,
      sawMain: main === "processes" ? this.facts.processes.hasAllNear : this.isComplete(main),
      closedPaths: main === "markers" ? this.onlyGapsOf(main)?.map(({ path = "/" }) => path) : undefined,
      isBeyondScans: SPECS[main].read === "none" || this.isOutOfReach(main),
      sawOthers: others.every((id) => !this.isRefused(id) || this.isOutOfReach(id)),
      // Most tenants are refused the sources that need root, so no name may depend on them to be ruled out.
      refused: ids.filter((id) => this.isRefused(id) && !SPECS[id].needsRoot && !this.isMissingFromTree(id)),
    };
    this.byField.set(field, coverage);
    return coverage;
  }

  private refusalsOf(id: SourceId): FieldsOf<typeof REFUSED_PATH>[] {
    return this.refusedPaths.filter(({ source }) => source === id);
  }

  /** The paths that a source was refused, if all the rest of it is known to have been read. */
  private onlyGapsOf(id: SourceId): FieldsOf<typeof REFUSED_PATH>[] | undefined {
    const { status, partial } = this.sources.get(id);
    const refusals = this.refusalsOf(id);
    const isRestRead = partial && status !== "truncated" && this.isComplete("refused-paths");
    return isRestRead && refusals.length ? refusals : undefined;
  }
}
