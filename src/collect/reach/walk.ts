import { lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import type { RawMount } from "../../formats/mountinfo.ts";
import { exactPathOfBytes } from "../../redact/exact-path.ts";
import { type Inside, nameDigest } from "../../sources/reach-files.ts";
import { errorCode, unlessItThrows } from "../../util/errors.ts";
import { globAny } from "../../util/glob.ts";
import { LIMITS } from "../../util/limits.ts";
import { foldersAbove, isUnder, unique } from "../../util/text.ts";
import { isNullDevice } from "../real-open.ts";
import { type Entry, Listing } from "./listing.ts";
import { type MountFlags, type Rights, systemPath } from "./rights.ts";

// This is the one place that does not read through `Files`, whose care for each path would make a walk several times
// slower. It calls only readdir, lstat, readlink and access, except under Landlock.
// Its paths have one character for each byte.

export interface WalkPlan {
  /** The --root tree, or else empty. */
  root: string;
  rights: Rights;
  mounts: ReadonlyMap<string, RawMount>;
  /** Mount points that must not be touched. */
  avoided: readonly string[];
  /** Paths to try inside a folder that cannot be listed. */
  knownPaths: readonly string[];
  seconds: number;
  /** Called with each program that could have file capabilities. */
  onProgram: (path: string) => void;
  /** Called a few times a second. The walk waits for it, which lets timers and signals run. */
  onProgress: (entries: number) => Promise<void>;
}

/** The first paths that a writable tree stands for. Those of other users come first, since they matter more. */
interface Held {
  others: string[];
  own: string[];
}

/** The folder that is being walked. */
interface Place {
  depth: number;
  mount: MountFlags;
  /** Which of its ordinary entries are recorded. */
  lists: "all" | "closed-or-writable" | "writable";
  listing: Listing;
  /** Set if the tenant can write in it. */
  held?: Held;
  /** It is sticky, as /tmp is, so what other users put in it is theirs. */
  isShared?: boolean;
  /** It is the top of a proc file system. */
  isProc?: boolean;
}

const { limits, packageTrees, ruleFiles, startFolders, unwalkedFileSystems, kernelFileSystems } = probes.reach;
const PROGRESS_MS = 100;
const ENTRIES_PER_CLOCK_READ = 1024;
const NO_THROW = { throwIfNoEntry: false } as const;
const AS_BYTES = { encoding: "latin1" } as const;
const NO_FLAGS: MountFlags = { isReadOnly: false, allowsDevices: true, allowsSetId: true };
/** Processes and settings have sources of their own. */
const OWN_SOURCE_IN_PROC = /^(?:\d+|sys)$/;
const SET_UID = 0o4000;
/** Without the group's execute bit, the set-gid bit means nothing. */
const SET_GID = 0o2010;

function flagsOf({ options = [] }: RawMount): MountFlags {
  return {
    isReadOnly: options.includes("ro"),
    allowsDevices: !options.includes("nodev"),
    allowsSetId: !options.includes("nosuid") && !options.includes("noexec"),
  };
}

function specialType(stats: Stats): string {
  if (stats.isSocket()) return "socket";
  if (stats.isFIFO()) return "fifo";
  return stats.isBlockDevice() ? "block" : "char";
}

/** `10:232`, from the number that stat gives. See makedev(3). */
function deviceNumber({ rdev }: Stats): string | undefined {
  return rdev ? `${Math.floor(rdev / 256) % 4096}:${(rdev % 256) + Math.floor(rdev / 2 ** 20) * 256}` : undefined;
}

function toEntry(path: string, type: string, can: string, { uid, mode }: Stats): Entry {
  return { path, type, can, uid, mode: mode & 0o7777 };
}

function isRuleFile(path: string): boolean {
  return path.startsWith("/etc/") && ruleFiles.some((tree) => isUnder(path, tree));
}

/** The first two names of a path. A link that stays within them is a package's own business. */
function treeOf(path: string): string {
  return path.split("/", 3).join("/");
}

function listsIn(path: string, parent: Place, mount?: RawMount): Place["lists"] {
  if (mount?.type === "proc") return "closed-or-writable";
  if (parent.isProc) return "writable";
  if (mount && [...kernelFileSystems, ...unwalkedFileSystems].includes(mount.type ?? "")) return "writable";
  const isPackages = mount ? packageTrees.some((tree) => isUnder(path, tree)) : packageTrees.includes(path);
  return isPackages ? "closed-or-writable" : parent.lists;
}

function placeIn({ path, can }: Entry, parent: Place, isHeld: boolean, mount?: RawMount): Place {
  const depth = parent.depth + 1;
  const limit = limits.foldAbove[Math.min(depth, limits.foldAbove.length) - 1] ?? Infinity;
  const newTree = can.includes("w") ? { others: [], own: [] } : undefined;
  const held = isHeld ? parent.held : newTree;
  const kind = { isShared: !can.includes("d"), isProc: mount?.type === "proc" };
  return {
    depth,
    mount: parent.mount,
    lists: listsIn(path, parent, mount),
    listing: new Listing(limit),
    held,
    ...kind,
  };
}

function markUnseen(entry: Entry, why: Inside): void {
  entry.inside = why;
  if (why === "hidden") entry.can = entry.can.replace(/r\??/, "");
}

/** One walk of the local mounts. */
export class Walk {
  /** The entries that are recorded however many their neighbours are. */
  private readonly notable: Entry[] = [];
  private readonly links: Entry[] = [];
  private readonly foldersOfMounts: Set<string>;
  private readonly deadline: number;
  private nextProgress = 0;
  private visited = 0;
  private isExhausted = false;

  constructor(private readonly plan: WalkPlan) {
    this.foldersOfMounts = new Set([...plan.mounts.keys(), ...plan.avoided].map(posix.dirname));
    this.deadline = Date.now() + plan.seconds * 1000;
  }

  async run(): Promise<Entry[]> {
    const top: Place = { depth: -1, mount: NO_FLAGS, lists: "all", listing: new Listing(Infinity) };
    await this.visitMountPoint("/", top);
    const entries = [...this.notable, ...top.listing.entries];
    return [...entries, ...this.linksThatMatter(entries)];
  }

  /** A link matters if it starts a service, or leads from another user's folder to where the tenant can write. */
  private linksThatMatter(entries: readonly Entry[]): Entry[] {
    const isWritable = new Map(entries.map(({ path, can, device }) => [path, can.includes("w") && !device]));
    const nearest = (target: string): string =>
      [target, ...foldersAbove(target)].find((at) => isWritable.has(at)) ?? "";
    return this.links.filter(({ target }) => target === undefined || isWritable.get(nearest(String(target))));
  }

  private stat(path: string): Stats | undefined {
    try {
      return lstatSync(systemPath(this.plan.root + path), NO_THROW);
    } catch (error) {
      // A path that is denied is out of the tenant's reach too, but one that is too long is not.
      if (errorCode(error) !== "EACCES") this.notable.push({ path, type: "folder", can: "", inside: "cut" });
      return undefined;
    }
  }

  private async visitMountPoint(path: string, parent: Place): Promise<void> {
    const mount = this.plan.mounts.get(path);
    if (this.plan.avoided.includes(path)) {
      this.notable.push({ path, type: "folder", can: "", inside: "skipped" });
      return;
    }
    const stats = this.stat(path);
    if (!stats) return;
    // Anyone may open /dev/null, but the file that it masks is closed.
    if (isNullDevice(stats) && path !== "/dev/null") {
      this.notable.push(toEntry(path, "file", "", stats));
      return;
    }
    // A mount is recorded even inside a writable tree, which does not stand for it.
    const listing = new Listing(Infinity);
    const place: Place = { depth: parent.depth, mount: mount ? flagsOf(mount) : NO_FLAGS, lists: "all", listing };
    if (stats.isDirectory()) await this.visitFolder(path, stats, place, mount);
    else this.visitOther(path, stats, place);
    const isOwnEntry = (entry: Entry): boolean => entry.path === path;
    this.notable.push(...listing.entries.filter(isOwnEntry));
    for (const entry of listing.entries) if (!isOwnEntry(entry)) parent.listing.add(entry);
  }

  private async visitFolder(path: string, stats: Stats, parent: Place, mount?: RawMount): Promise<void> {
    const { rights } = this.plan;
    const isOwnWork = stats.uid === rights.uid && parent.held !== undefined;
    const entry = toEntry(path, "folder", isOwnWork ? "rwxdo" : rights.ofFolder(path, stats, parent.mount), stats);
    const isHeld = this.isHeld(entry, parent);
    const place = placeIn(entry, parent, isHeld, mount);
    const mayWalk = entry.can.includes("x") && !unwalkedFileSystems.includes(mount?.type ?? "");
    const unseen = mayWalk ? await this.visitEntries(path, place) : undefined;
    // What the tenant hides from itself in its own tree is its own work.
    if (unseen && !(isOwnWork && unseen === "hidden")) markUnseen(entry, unseen);
    else if (place.lists !== parent.lists) entry.inside = "unlisted";
    if (!unseen) Object.assign(entry, place.listing.finish());
    if (place.held && !isHeld) entry.holds = digestsOf(place.held);

    if (entry.inside) this.notable.push(entry);
    else if (!isHeld) this.list(entry, parent);
    for (const below of place.listing.entries) parent.listing.add(below);
  }

  /** Returns why not all of them were seen, if they were not. */
  private async visitEntries(folder: string, place: Place): Promise<Inside | undefined> {
    if (place.depth > limits.depth) return "cut";
    const listed = unlessItThrows(() => readdirSync(systemPath(this.plan.root + folder), AS_BYTES));
    const prefix = folder === "/" ? "/" : `${folder}/`;
    const hasMounts = this.foldersOfMounts.has(folder);
    for (const name of listed ?? this.knownNamesIn(prefix)) {
      if (++this.visited % ENTRIES_PER_CLOCK_READ === 0) await this.takeStock(place);
      if (this.isExhausted) return "cut";
      if (place.isProc && OWN_SOURCE_IN_PROC.test(name)) continue;
      const visiting = this.visit(prefix + name, place, hasMounts);
      if (visiting) await visiting;
    }
    // A folder that vanished meanwhile hides nothing.
    return listed || !this.stat(folder) ? undefined : "hidden";
  }

  /** It returns a promise only for a folder, since waiting on one for each file would slow the walk. */
  private visit(path: string, place: Place, mayBeMount: boolean): Promise<void> | void {
    if (mayBeMount && (this.plan.mounts.has(path) || this.plan.avoided.includes(path)))
      return this.visitMountPoint(path, place);
    const stats = this.stat(path);
    if (stats) return stats.isDirectory() ? this.visitFolder(path, stats, place) : this.visitOther(path, stats, place);
  }

  private knownNamesIn(prefix: string): string[] {
    const below = [...this.plan.knownPaths, ...this.plan.mounts.keys()].filter((path) => path.startsWith(prefix));
    return unique(below.flatMap((path) => path.slice(prefix.length).split("/")[0] || [])).sort();
  }

  private async takeStock({ listing }: Place): Promise<void> {
    const now = Date.now();
    const kept = Math.max(this.notable.length + listing.entries.length, this.links.length);
    this.isExhausted ||= now > this.deadline || this.visited > limits.entries || kept > LIMITS.reachLines;
    if (now < this.nextProgress) return;
    this.nextProgress = now + PROGRESS_MS;
    await this.plan.onProgress(this.visited);
  }

  private visitOther(path: string, stats: Stats, place: Place): void {
    if (stats.isFile()) this.visitFile(path, stats, place);
    else if (stats.isSymbolicLink()) this.visitLink(path, stats, place);
    else this.visitSpecial(path, stats, place);
  }

  private visitFile(path: string, stats: Stats, place: Place): void {
    const { rights } = this.plan;
    const isOwnWork = stats.uid === rights.uid && place.held;
    const entry = toEntry(path, "file", isOwnWork ? "rwo" : rights.ofFile(path, stats, place.mount), stats);
    if (stats.mode & 0o111 && place.mount.allowsSetId && place.lists !== "writable") {
      if (!isOwnWork) this.plan.onProgram(path);
      if (stats.mode & 0o6000 && this.addSetId(entry, stats)) return;
    }
    if (this.isHeld(entry, place)) return;
    if (isRuleFile(path)) this.notable.push({ ...entry, size: stats.size });
    else this.list(entry, place);
  }

  /** Records the file if running it would give the tenant another user or group. */
  private addSetId(entry: Entry, stats: Stats): boolean {
    const { rights } = this.plan;
    const setuid = stats.mode & SET_UID && stats.uid !== rights.uid ? stats.uid : undefined;
    const setgid = (stats.mode & SET_GID) === SET_GID && !rights.groups.includes(stats.gid) ? stats.gid : undefined;
    if ((setuid ?? setgid) === undefined || !rights.mayRun(entry.path, stats)) return false;
    this.notable.push({ ...entry, setuid, setgid });
    return true;
  }

  private visitSpecial(path: string, stats: Stats, place: Place): void {
    const { rights } = this.plan;
    const device = deviceNumber(stats);
    // Terminals are the only devices that the tenant can make, and the only ones on the kernel's file systems.
    const isOwnWork = stats.uid === rights.uid && (device ? place.lists === "writable" : place.held);
    const can = isOwnWork ? "" : rights.ofSpecial(path, stats, place.mount);
    if (can) this.notable.push({ ...toEntry(path, specialType(stats), can, stats), device });
  }

  private visitLink(path: string, stats: Stats, place: Place): void {
    if (place.held || place.lists === "writable") return;
    const entry: Entry = { path, type: "link", can: "", uid: stats.uid };
    const text = unlessItThrows(() => readlinkSync(systemPath(this.plan.root + path), AS_BYTES)) ?? "";
    // A link to /dev/null is how a unit is turned off.
    if (text === "/dev/null") return;
    const target = posix.resolve(posix.dirname(path), text);
    if (isRuleFile(path) || globAny(startFolders, posix.dirname(path))) this.links.push(entry);
    else if (treeOf(target) !== treeOf(path)) this.links.push({ ...entry, target });
  }

  /** Whether a writable tree stands for the entry. If so, the tree remembers it. */
  private isHeld({ path, can, uid }: Entry, { held, isShared }: Place): boolean {
    const isOwn = uid === this.plan.rights.uid;
    if (!held || !can.startsWith("rw") || (isShared && !isOwn)) return false;
    const paths = isOwn ? held.own : held.others;
    if (paths.length < limits.heldNames) paths.push(path);
    return true;
  }

  private list(entry: Entry, { lists, listing }: Place): void {
    const isWritable = entry.can.includes("w") || entry.can.includes("o");
    const isPublic = entry.can === (entry.type === "file" ? "r" : "rx");
    if (lists === "all" || isWritable || (lists === "closed-or-writable" && !isPublic)) listing.add(entry);
  }
}

function digestsOf({ others, own }: Held): string | undefined {
  const paths = [...others, ...own].slice(0, limits.heldNames);
  return paths.map((path) => nameDigest(exactPathOfBytes(path))).join(",") || undefined;
}
