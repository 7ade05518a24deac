import { posix } from "node:path";
import type { RawMount } from "../formats/mountinfo.ts";
import type { MaskKind, NamedPath, PathAccess } from "../sources/named-paths.ts";
import { foldersAbove, isUnder } from "../util/text.ts";
import { type Answer, TenantRights } from "./changeable.ts";
import type { Files } from "./files.ts";
import type { ReadContext } from "./read-context.ts";
import { isNullDevice } from "./real-open.ts";

const MAX_ENTRIES = 20_000;
const MAX_LINKS = 8;
/** A folder on a tmpfs grows with each entry, so its size shows an empty one even if it cannot be listed. */
const EMPTY_TMPFS_FOLDER_BYTES = 40;
const DENIED: PathAccess = { answer: "denied" };
const ABSENT: PathAccess = { answer: "absent" };

type Action = "read" | "write";
export type Judgement = Pick<NamedPath, "exists" | "mask" | "read" | "write">;

function untried(path: string, why: PathAccess["why"]): PathAccess {
  return { answer: "untried", path, why };
}

function toAccess(path: string, answer: Answer): PathAccess {
  if (answer === undefined) return untried(path, "unopened");
  return answer ? { answer: "allowed", path } : DENIED;
}

/** The first way that is allowed, or else the first that is untried. It stops asking at one that is allowed. */
function widest(ways: Iterable<PathAccess>, otherwise = DENIED): PathAccess {
  let doubt: PathAccess | undefined;
  for (const way of ways) {
    if (way.answer === "allowed") return way;
    if (way.answer === "untried") doubt ??= way;
  }
  return doubt ?? otherwise;
}

/** Settles whether the tenant can read or change anything at or below a path. It reads no file's content. */
export class PathJudge {
  private readonly files: Files;
  private readonly rights: TenantRights;

  /** `knownPaths` are tried in a folder that cannot be listed, along with the mount points. */
  constructor(
    context: ReadContext,
    mounts: readonly RawMount[],
    private readonly knownPaths: readonly string[] = [],
  ) {
    const quiet = context.ignoring("any", "whatever could not be seen makes its answer `untried`");
    this.files = quiet.files;
    this.rights = new TenantRights(quiet, mounts);
  }

  judge(path: string): Judgement {
    const found = this.files.stat(path);
    if (found.status === "absent")
      return { exists: false, read: ABSENT, write: widest(this.waysToCreate(path), ABSENT) };
    if (found.status === "denied") return this.judgeBehindClosedFolder(path);
    if (!found.value) return { read: untried(path, "unseen"), write: untried(path, "unseen") };
    const real = this.files.realPath(path) ?? path;
    const mask = this.maskAt(real);
    const read = mask ? DENIED : widest(this.waysInside(real, "read"));
    return { exists: true, mask, read, write: widest(this.waysToWrite(path, real)) };
  }

  /** What covers the path, if it is a mount point that shows nothing. */
  maskAt(path: string): MaskKind | undefined {
    const mount = this.rights.mountOf(path);
    const stats = mount?.at === path && path !== "/dev/null" ? this.files.stat(path).value : undefined;
    if (isNullDevice(stats)) return "null";
    if (!stats || mount?.type !== "tmpfs") return undefined;
    if (!stats.isDirectory()) return stats.isFile() && !stats.size ? "empty" : undefined;
    return stats.size === EMPTY_TMPFS_FOLDER_BYTES && !this.files.list(path).value?.length ? "empty" : undefined;
  }

  private judgeBehindClosedFolder(path: string): Judgement {
    const folder = this.nearestSeen(path);
    // Its owner could open it, but what lies behind it cannot be told.
    if (this.rights.can(folder, "enter") !== false)
      return { read: untried(folder, "unseen"), write: untried(folder, "unseen") };
    return { mask: this.maskAt(folder), read: DENIED, write: widest(this.waysToChange(folder).slice(1)) };
  }

  private nearestSeen(path: string): string {
    return foldersAbove(path).find((folder) => this.files.stat(folder).value) ?? "/";
  }

  private waysToChange(path: string): PathAccess[] {
    return this.rights.waysToChange(path).map(([through, answer]) => toAccess(through, answer));
  }

  private *waysToCreate(path: string, links = 0): Generator<PathAccess> {
    const above = this.nearestSeen(path);
    // A file that stands where a folder would have to be is of use only if it can be replaced.
    yield* this.waysToChange(above).slice(this.files.stat(above).value?.isDirectory() ? 0 : 1);
    // Through a link that dangles, a write creates its target.
    const link = [path, ...foldersAbove(path)].find((each) => posix.dirname(each) === above) ?? path;
    const target = links < MAX_LINKS && this.files.link(link).value;
    if (target) yield* this.waysToCreate(posix.resolve(this.files.realPath(above) ?? above, target), links + 1);
  }

  private *waysToWrite(path: string, real: string): Generator<PathAccess> {
    const [itself = DENIED, ...replacements] = this.waysToChange(path);
    yield itself;
    yield* this.waysInside(real, "write");
    yield* replacements;
  }

  /** The path and everything below it, nearest first. No link is followed, since it leads to another path. */
  private *waysInside(top: string, action: Action): Generator<PathAccess> {
    const queue = new Set([top]);
    for (const path of queue) {
      const entries = yield* this.visit(path, action);
      const room = MAX_ENTRIES - queue.size;
      if (entries.length > room) yield untried(top, "too-large");
      for (const entry of entries.slice(0, room)) queue.add(entry);
    }
  }

  /** Yields what one path allows, and returns the paths to try below it. */
  private *visit(path: string, action: Action): Generator<PathAccess, string[]> {
    const { status, value: stats } = this.files.stat(path, false);
    if (!stats && status !== "absent" && status !== "denied") yield untried(path, "unseen");
    if (!stats || stats.isSymbolicLink()) return [];
    const mask = this.maskAt(path);
    if (!mask || action === "write") yield toAccess(path, this.rights.can(path, action));
    if (mask || !stats.isDirectory() || this.rights.can(path, "enter") === false) return [];

    const below = (paths: readonly string[]): string[] => paths.filter((each) => each !== path && isUnder(each, path));
    const mountPoints = below(this.rights.mounts.map(({ at }) => at));
    if (action === "write" && this.rights.isOnReadOnlyMount(path)) return mountPoints;
    const names = this.files.may(path, "enter") === "yes" ? this.files.list(path).value : undefined;
    // Node cannot name a file whose name is not UTF-8.
    if (!names || names.some((name) => name.includes("\uFFFD"))) yield untried(path, "unlistable");
    return names?.map((name) => posix.join(path, name)) ?? [...mountPoints, ...below(this.knownPaths)];
  }
}
