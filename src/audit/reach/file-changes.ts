import { probes } from "../../catalogue/probes.ts";
import { isOrdinary, isWritable, type Reached, RIGHTS } from "../../sources/reach-files.ts";
import { compact, foldersAbove, isUnder } from "../../util/text.ts";
import type { Change, Direction } from "../changes.ts";
import type { Reach } from "./reach.ts";

/** One side of a comparison. It has no record if its rights follow from a folder's. */
interface Side {
  /** Letters of `RIGHTS`. */
  can: string;
  record?: Reached;
  isAbsent?: boolean;
  /** It is not listed, so it may be as `can` says, or not there. */
  mayBeAbsent?: boolean;
}

const ASPECTS: Record<string, string> = { fifo: "file", char: "device", block: "device" };
const ABSENT: Side = { can: "", isAbsent: true };
const ALL = "rwxdo";

function rightsOf(record: Reached): string {
  return (record.can ?? "").replace(/[-?]/g, "");
}

/** The rights of an entry that a folder stands for. Whoever can read or write a folder can enter it too. */
function implied(rights: string, { type }: Reached): string {
  return type === "folder" && rights.includes("r") ? `${rights}x` : rights;
}

/** What a capture says of a path for which only the other has a record. Undefined if that cannot be told. */
function unlistedSide(reach: Reach, other: Reach, record: Reached): Side | undefined {
  const found = reach.files.unlisted(record.path);
  if (found.state === "closed") return { can: "" };
  if (found.state === "unseen") return found.folder.inside === "hidden" && record.can !== "-" ? ABSENT : undefined;
  // Anything but a file or a folder would have a record of its own.
  if (found.state === "absent" || (record.type !== "file" && record.type !== "folder")) return ABSENT;
  if (found.state === "writable") return found.isHeld ? { can: ALL } : ABSENT;
  if (found.state === "public") return { can: implied("r", record), mayBeAbsent: true };
  // If the names of a folded tree differ, that is reported for the tree.
  const hasSameNames = other.files.byPath.get(found.folder.path)?.digest === found.folder.digest;
  return hasSameNames || !isOrdinary(record)
    ? { can: implied(rightsOf({ ...record, can: found.folder.rest }), record) }
    : undefined;
}

function describe({ can, record, isAbsent, mayBeAbsent }: Side): string | undefined {
  if (isAbsent) return undefined;
  const letters = can === ALL && !record ? "rw" : can;
  const shown = [...letters].filter((letter) => !(letter === "x" && letters.includes("r")));
  const wordFor = (letter: string): string =>
    (record?.can?.includes(`${letter}?`) ? "perhaps " : "") + RIGHTS[letter as keyof typeof RIGHTS];
  const rights = shown.map(wordFor).join(", ") || "closed";
  if (!record) return mayBeAbsent ? `${rights}, or not there` : rights;
  const { setuid, setgid, device, uid, mode } = record;
  const gives = compact([setuid && `set-uid ${setuid}`, setgid && `set-gid ${setgid}`]);
  return `${[rights, ...gives].join(", ")} (${compact([device && `device ${device}`, `uid ${uid}`, `mode ${mode}`]).join(", ")})`;
}

/** What the first side gives and the second does not. */
function gains(side: Side, other: Side): string[] {
  // Whoever can read a file can run a copy of it.
  const has = other.can + (other.can.includes("r") && side.record?.type === "file" ? "x" : "");
  const isNew = (key: "setuid" | "setgid" | "device"): boolean =>
    side.record?.[key] !== undefined && side.record[key] !== other.record?.[key];
  // What a writable tree stands for is known only to be readable and writable.
  const letters = side.record ? side.can : side.can.replace(/[do]/g, "");
  return [
    ...[...letters].filter((letter) => !has.includes(letter)),
    ...(["setuid", "setgid", "device"] as const).filter(isNew),
  ];
}

function aspectOf({ type = "file", setuid, setgid }: Reached): string {
  return setuid !== undefined || setgid !== undefined ? "set-id program" : (ASPECTS[type] ?? type);
}

function kindOf(was: Side, now: Side): Change["kind"] {
  if (was.isAbsent) return "added";
  return now.isAbsent ? "removed" : "changed";
}

function isInRecordTree(path: string): boolean {
  return probes.reach.recordTrees.some((tree) => isUnder(path, tree));
}

/** Whether an entry that only one side has is of a kind that comes and goes. */
function isRoutine(record: Reached, without: Reach): boolean {
  if (!isOrdinary(record)) return false;
  if (!isWritable(record)) return isInRecordTree(record.path);
  const found = without.files.unlisted(record.path);
  // In a sticky folder, another user's file is that user's work.
  return found.state === "writable" && /[do]/.test(`${found.folder.can}${record.can}`);
}

/** A link, or a file that grants rights. It matters even where the tenant can do nothing with it. */
function ruleChange(path: string, was: Reached | undefined, now: Reached | undefined): Change | undefined {
  const valueIn = (record?: Reached): string | undefined => {
    if (record?.type === "link") return record.target ? `leads to ${record.target}` : "";
    return record?.size === undefined ? undefined : `${record.size} bytes`;
  };
  const [before, after] = [valueIn(was), valueIn(now)];
  if (before === after) return undefined;
  const aspect = (now ?? was)?.type === "link" ? "link" : "rule file";
  if (after === undefined) return { aspect, subject: path, kind: "removed", before, direction: "narrower" };
  const direction = now?.target ? "wider" : "unknown";
  return { aspect, subject: path, kind: before === undefined ? "added" : "changed", before, after, direction };
}

/** The names in a folded tree can be compared only by their number and digest. */
function foldChange(was: Reached, now: Reached): Change | undefined {
  const hasSameRights = !was.rest || !now.rest || was.rest === now.rest;
  if (hasSameRights && (was.digest === now.digest || isInRecordTree(now.path))) return undefined;
  const describeFold = ({ count, rest }: Reached): string =>
    count
      ? `${count} entries, most of them ${describe({ can: rest?.replace(/[-?]/g, "") ?? "" })}`
      : "few enough entries to list";
  const change = { aspect: "folder", subject: now.path, before: describeFold(was), after: describeFold(now) };
  const hasMoreRights = [...(now.rest ?? "")].some((letter) => letter !== "-" && !was.rest?.includes(letter));
  if (was.count && (hasMoreRights || Number(now.count) > Number(was.count)))
    return { ...change, kind: "changed", direction: "wider" };
  if (was.digest === now.digest) return { ...change, kind: "changed", direction: "narrower" };
  // With fewer entries, some could still be new.
  if (Number(now.count ?? 0) < Number(was.count)) return { ...change, kind: "no-longer-visible" };
  return { ...change, kind: "changed", direction: was.count ? "unknown" : "wider" };
}

/** Compares what the tenant can do with each path. */
class FileComparison {
  private readonly gainsByPath = new Map<string, { change: Change; gained: string[] }>();
  private readonly changes: Change[] = [];

  constructor(
    private readonly before: Reach,
    private readonly after: Reach,
  ) {}

  run(): Change[] {
    // Sorted, so that a folder comes before what is in it.
    for (const path of [...new Set([...this.before.files.byPath.keys(), ...this.after.files.byPath.keys()])].sort())
      this.compare(path);
    return this.changes;
  }

  private compare(path: string): void {
    const [earlier, later] = [this.before.files.byPath.get(path), this.after.files.byPath.get(path)];
    if (earlier && later && this.compareInsides(earlier, later)) return;
    const record = (later ?? earlier) as Reached;
    const was = earlier ? { can: rightsOf(earlier), record: earlier } : this.earlierSide(record);
    const now = later ? { can: rightsOf(later), record: later } : this.laterSide(record);
    if (was && now && record.inside !== "skipped") this.compareSides(record, was, now);
  }

  private compareSides(record: Reached, was: Side, now: Side): void {
    // Behind a folder that was closed, a rule file may have been there all along.
    const rule = (was.record || was.isAbsent) && ruleChange(record.path, was.record, now.record);
    if (rule) this.changes.push(rule);
    if (record.type === "link" || (rule && rule.kind !== "changed")) return;
    if ((was.isAbsent || now.isAbsent) && isRoutine(record, was.isAbsent ? this.before : this.after)) return;
    this.compareRights(record, was, now);
  }

  /** Returns true if the rights cannot be compared, since one of the two was not looked at. */
  private compareInsides(earlier: Reached, later: Reached): boolean {
    const isBlind = ({ inside }: Reached): boolean => inside === "hidden" || inside === "skipped";
    if (isBlind(later) && !isBlind(earlier) && earlier.can?.includes("x"))
      this.changes.push({ aspect: "folder", subject: later.path, kind: "no-longer-visible", after: later.inside });
    const isEntered = [earlier, later].every((each) => each.can?.includes("x") && !isBlind(each));
    // What the tenant could write before, it could read before.
    const fold =
      isEntered && (earlier.count || !isWritable(earlier) || isWritable(later)) && foldChange(earlier, later);
    if (fold) this.changes.push(fold);
    return earlier.inside === "skipped" || later.inside === "skipped";
  }

  private earlierSide(record: Reached): Side | undefined {
    const found = this.before.files.unlisted(record.path);
    if (found.state !== "writable") return unlistedSide(this.before, this.after, record);
    // A writable tree keeps no record of its links, and the tenant could have made any of them.
    if (record.type === "link") return undefined;
    // A tree remembers only its first names. If it is the tenant's no longer, what is in it now was there before.
    const isForgetful = (found.folder.holds?.split(",").length ?? 0) >= probes.reach.limits.heldNames;
    const wasRoot = this.before.analysis.facts.tenant.uid === 0;
    if (wasRoot && this.after.analysis.facts.tenant.uid !== 0) return undefined;
    if (isForgetful && isOrdinary(record) && !this.after.files.mayWrite(found.folder.path)) return undefined;
    return unlistedSide(this.before, this.after, record);
  }

  private laterSide(record: Reached): Side | undefined {
    const isCovered = (path: string): boolean =>
      this.after.mounts.get(path)?.shows === "new" && this.before.mounts.get(path)?.shows !== "new";
    if (foldersAbove(record.path).some(isCovered)) return ABSENT;
    const side = unlistedSide(this.after, this.before, record);
    return side?.isAbsent && this.after.files.unlisted(record.path).state === "unseen" ? undefined : side;
  }

  private compareRights(record: Reached, was: Side, now: Side): void {
    // A program that gives the tenant a group which it used to be in gives it nothing new.
    const wasInGroup = this.before.groups.includes(now.record?.setgid ?? "");
    const gained = gains(now, was).filter((right) => right !== "setgid" || !wasInGroup);
    const lost = gains(was, now);
    if (!gained.length && (!lost.length || (was.mayBeAbsent && !now.record))) return;
    const direction: Direction = gained.length ? "wider" : "narrower";
    const moved = gained.length ? gained : lost;
    const outer = foldersAbove(record.path).flatMap((folder) => this.gainsByPath.get(folder) ?? []);
    // What changed in the same way as a folder above it is one change with that folder.
    const same = outer.find(
      ({ change, gained: rights }) =>
        isOrdinary(record) &&
        change.direction === direction &&
        moved.every((right) => `${rights.join("")}x`.includes(right)),
    );
    if (same) {
      same.change.paths ??= [];
      same.change.paths.push(record.path);
      return;
    }
    const aspect = aspectOf(gained.length || !was.record ? record : was.record);
    const change = {
      aspect,
      subject: record.path,
      kind: kindOf(was, now),
      before: describe(was),
      after: describe(now),
      direction,
    };
    this.changes.push(change);
    if (record.type === "folder") this.gainsByPath.set(record.path, { change, gained: moved });
  }
}

export function fileChanges(before: Reach, after: Reach): Change[] {
  const wereWalked = [before, after].every(({ files }) => files.byPath.size);
  return wereWalked ? new FileComparison(before, after).run() : [];
}
