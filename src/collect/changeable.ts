import { posix } from "node:path";
import type { RawMount } from "../formats/mountinfo.ts";
import { mountOf } from "../sources/mounts.ts";
import { visibilityOf } from "../sources/shared/mount-visibility.ts";
import { foldersAbove, unique } from "../util/text.ts";
import type { ReadContext } from "./read-context.ts";

const WORLD_WRITABLE = 0o002;
const STICKY = 0o1000;
const OWNER_BITS = { read: 0o400, write: 0o200, enter: 0o100 };

/** Undefined if it could not be settled. */
export type Answer = boolean | undefined;

/** What the tenant can do with a path, counting what it can get by changing a mode or by renaming a folder. */
export class TenantRights {
  /** Those that no other mount covers. */
  readonly mounts: RawMount[];
  private readonly mountPoints: Set<string>;
  private readonly answers = new Map<string, Answer>();

  constructor(
    private readonly context: ReadContext,
    mounts: readonly RawMount[],
  ) {
    const visibility = visibilityOf(mounts);
    this.mounts = mounts.filter((_, i) => !visibility[i]?.isHidden);
    this.mountPoints = new Set(mounts.map(({ at }) => at));
  }

  mountOf(path: string): RawMount | undefined {
    return mountOf(this.mounts, path);
  }

  isOnReadOnlyMount(path: string): boolean {
    return this.mountOf(path)?.options?.includes("ro") === true;
  }

  can(path: string, action: keyof typeof OWNER_BITS): Answer {
    const key = `${action} ${path}`;
    if (!this.answers.has(key)) {
      const access = this.context.files.may(path, action);
      this.answers.set(key, access === "no" ? this.canAfterChmod(path, action) : access && true);
    }
    return this.answers.get(key);
  }

  /** Each path by which what is at `path` could be changed: itself, and the folders in which it could be replaced. */
  waysToChange(path: string): [through: string, answer: Answer][] {
    const real = this.context.files.realPath(path) ?? path;
    const replaceable = unique([path, real].flatMap((each) => this.replaceablePaths(each)));
    return [
      [real, this.can(real, "write")],
      ...replaceable.map((each): [string, Answer] => [posix.dirname(each), this.canRename(each)]),
    ];
  }

  private canAfterChmod(path: string, action: keyof typeof OWNER_BITS): Answer {
    const { files, uid } = this.context;
    const stats = files.stat(path).value;
    // If the owner has the right already, the mode is not what refuses.
    if (!stats || stats.uid !== uid || stats.mode & OWNER_BITS[action] || this.isOnReadOnlyMount(path)) return false;
    return files.trustsAccess() || undefined;
  }

  private canRename(path: string): Answer {
    const { files, uid } = this.context;
    if (this.mountPoints.has(path)) return false;
    const parent = posix.dirname(path);
    const { mode = 0, uid: owner } = files.stat(parent).value ?? {};
    // In a sticky folder such as /tmp, only an owner can rename a file.
    if (mode & STICKY && uid !== 0 && ![owner, files.stat(path, false).value?.uid].includes(uid)) return false;
    return this.can(parent, "write");
  }

  /** Root could rename any folder above a read-only disk. That hides the disk, and is not counted as changing it. */
  private replaceablePaths(path: string): string[] {
    const all = [path, ...foldersAbove(path)].filter((each) => each !== "/");
    const mountPoint = all.findIndex((each) => this.mountPoints.has(each));
    return this.context.uid === 0 && mountPoint >= 0 ? all.slice(0, mountPoint) : all;
  }
}

/** Makes a test of whether the tenant can change what is at a path: by writing it, or by replacing it or a folder above it. */
export function changeableTest(
  context: ReadContext,
  mounts: readonly RawMount[],
): (path: string) => "yes" | "no" | undefined {
  const rights = new TenantRights(context, mounts);
  return (path) => {
    // Under --root our permissions are not the tenant's, so only what anyone can write is known.
    if (!context.isLive) return (context.files.stat(path).value?.mode ?? 0) & WORLD_WRITABLE ? "yes" : undefined;
    const answers = rights.waysToChange(path).map(([, answer]) => answer);
    if (answers.includes(true)) return "yes";
    return answers.includes(undefined) ? undefined : "no";
  };
}
