import { commaList } from "../../model/records.ts";
import { compact, foldersAbove, isUnder } from "../../util/text.ts";
import { formatSize } from "../../util/units.ts";
import type { Change, Direction } from "../changes.ts";
import { higherIsWider } from "./directions.ts";
import type { Reach, ReachMount } from "./reach.ts";

/** The levels of hidepid, by each of their spellings. */
const HIDEPID = { "1": 1, noaccess: 1, "2": 2, invisible: 2, "4": 3, ptraceable: 3 };

/** A level of hidepid counts as every level up to it. */
function flagsOf(mount: ReachMount | undefined): string[] {
  return commaList(mount?.flags).flatMap((flag) => {
    const level = Object.entries(HIDEPID).find(([name]) => flag === `hidepid=${name}`)?.[1];
    return level ? Array.from({ length: level }, (_, i) => `hidepid=${i + 1}`) : flag;
  });
}

function holderOf({ mounts }: Reach, path: string): ReachMount | undefined {
  return [path, ...foldersAbove(path)].flatMap((folder) => mounts.get(folder) ?? [])[0];
}

function byFlags(was: ReachMount | undefined, now: ReachMount | undefined): Direction | undefined {
  const [before, after] = [flagsOf(was), flagsOf(now)];
  if (before.some((flag) => !after.includes(flag))) return "wider";
  return after.length > before.length ? "narrower" : undefined;
}

/** Whether the tenant can do anything at a path, going by the walk. */
function isOpen({ files }: Reach, path: string): boolean {
  const record = files.byPath.get(path);
  if (record?.type === "folder") return record.can?.includes("x") || record.inside === "skipped";
  if (record) return record.can !== "-";
  return !["closed", "absent"].includes(files.unlisted(path).state);
}

/** Where the walk does not list what is readable, only the mounts tell that something was uncovered. */
function isUnlisted(reach: Reach, path: string): boolean {
  const isKernels = isUnder(path, "/proc") || isUnder(path, "/sys");
  return isKernels || reach.files.unlisted(path).state === "public";
}

function whenAdded(mount: ReachMount, at: string, before: Reach, after: Reach): Direction | undefined {
  const record = after.files.byPath.get(at);
  if (!isOpen(after, at) || (!record && mount.shows === "other" && !isUnlisted(after, at))) return undefined;
  if (mount.shows === "other") return "wider";
  // Nothing can be done with a file system that is new, empty and closed to writing.
  if (mount.shows === "new" && !after.files.mayWrite(at)) return "narrower";
  if (mount.shows === "new" && record?.type !== "folder") return "narrower";
  return byFlags(holderOf(before, at), mount);
}

function whenRemoved(mount: ReachMount, at: string, before: Reach, after: Reach): Direction | undefined {
  if (!isOpen(after, at)) return isOpen(before, at) ? "narrower" : undefined;
  const wasMask =
    mount.shows === "new" && (!before.files.mayWrite(at) || before.files.byPath.get(at)?.type !== "folder");
  // Under a mask in a writable tree lie the tenant's own files, which the walk does not list either.
  if (wasMask && (isUnlisted(after, at) || after.files.isInWritableTree(at))) return "wider";
  // What was brought in from elsewhere covered something, which only has the same name.
  const isUncovered =
    mount.shows === "other" && [...after.files.byPath.keys()].some((path) => path.startsWith(`${at}/`));
  if (isUncovered) return "unknown";
  if (mount.shows === "same" || after.files.mayWrite(at)) return byFlags(mount, holderOf(after, at));
  return wasMask ? undefined : "narrower";
}

/** A size of 0 is no limit, and a tmpfs that is given none may take half of the memory. */
function sizeLimit({ type, root, size }: ReachMount, { analysis }: Reach): number | undefined {
  if (size) return Number(size) || Number.MAX_SAFE_INTEGER;
  const { memoryBytes } = analysis.facts.machine;
  return type === "tmpfs" && !root && memoryBytes ? memoryBytes / 2 : undefined;
}

function whenKept(was: ReachMount, now: ReachMount, at: string, after: Reach): Direction | undefined {
  if (!isOpen(after, at)) return undefined;
  // The flags of a mask do not matter, since nothing can be done in it.
  if (now.shows === "new" && was.shows !== "new" && !after.files.mayWrite(at)) return "narrower";
  const [earlier, later] = [sizeLimit(was, after), sizeLimit(now, after)];
  const bySize = earlier && later ? higherIsWider(String(earlier), String(later), at) : undefined;
  const directions = [byFlags(was, now), bySize];
  if (directions.includes("wider")) return "wider";
  if (was.type !== now.type || was.root !== now.root)
    return now.shows === "new" && was.shows !== "new" ? "narrower" : "unknown";
  return directions.includes("narrower") ? "narrower" : undefined;
}

function describe(mount: ReachMount | undefined): string | undefined {
  if (!mount) return undefined;
  const { type, root, flags = "", size } = mount;
  const options = commaList(flags).includes("ro") ? flags : compact(["rw", flags]).join(",");
  return compact([
    type,
    root && `from ${root}`,
    options,
    size && (Number(size) ? formatSize(Number(size)) : "of any size"),
  ]).join(" ");
}

/** A mount widens the reach if it loses a flag, grows, brings something in from elsewhere, or no longer masks. */
export function mountChanges(before: Reach, after: Reach): Change[] {
  if (![before, after].every(({ analysis }) => analysis.coverage.isComplete("reach-mounts"))) return [];
  return [...new Set([...before.mounts.keys(), ...after.mounts.keys()])].sort().flatMap((at): Change | [] => {
    const [was, now] = [before.mounts.get(at), after.mounts.get(at)];
    const change = (kind: Change["kind"], direction: Direction | undefined): Change | [] =>
      direction ? { aspect: "mount", subject: at, kind, before: describe(was), after: describe(now), direction } : [];
    if (was && now) return change("changed", whenKept(was, now, at, after));
    if (now) return change("added", whenAdded(now, at, before, after));
    return was ? change("removed", whenRemoved(was, at, before, after)) : [];
  });
}
