import { posix } from "node:path";
import type { RawMount } from "../../formats/mountinfo.ts";
import { foldersAbove, isUnder, unique } from "../../util/text.ts";
import type { ReadContext } from "../read-context.ts";

const WORLD_WRITABLE = 0o002;
const STICKY = 0o1000;

/** Makes a test of whether the tenant can change what is at a path: by writing it, or by replacing it or a folder above it. */
export function changeableTest(
  { files, uid, isLive }: ReadContext,
  mounts: readonly RawMount[],
): (path: string) => "yes" | "no" | undefined {
  const mountPoints = new Set(mounts.map(({ at }) => at));
  const isOnReadOnlyMount = (path: string): boolean =>
    mounts
      .filter(({ at }) => isUnder(path, at))
      .sort((a, b) => a.at.length - b.at.length)
      .at(-1)
      ?.options?.includes("ro") === true;

  const answers = new Map<string, boolean | undefined>();
  function isWritable(path: string): boolean | undefined {
    if (!answers.has(path)) {
      const access = files.may(path, "write");
      // The owner can make it writable with chmod.
      const isOwn = access === "no" && files.stat(path).value?.uid === uid && !isOnReadOnlyMount(path);
      answers.set(path, access && (access === "yes" || isOwn));
    }
    return answers.get(path);
  }

  function isRenameable(path: string): boolean | undefined {
    if (mountPoints.has(path)) return false;
    const parent = posix.dirname(path);
    const { mode = 0, uid: owner } = files.stat(parent).value ?? {};
    // In a sticky folder such as /tmp, only an owner can rename a file.
    if (mode & STICKY && uid !== 0 && ![owner, files.stat(path, false).value?.uid].includes(uid)) return false;
    return isWritable(parent);
  }

  /** Root could rename any folder above a read-only disk. That hides the disk, and is not counted as changing it. */
  function replaceablePaths(path: string): string[] {
    const all = [path, ...foldersAbove(path)].filter((each) => each !== "/");
    const mountPoint = all.findIndex((each) => mountPoints.has(each));
    return uid === 0 && mountPoint >= 0 ? all.slice(0, mountPoint) : all;
  }

  return (path) => {
    // Under --root our permissions are not the tenant's, so only what anyone can write is known.
    if (!isLive) return (files.stat(path).value?.mode ?? 0) & WORLD_WRITABLE ? "yes" : undefined;
    const real = files.realPath(path) ?? path;
    const ways = [isWritable(real), ...unique([path, real].flatMap(replaceablePaths)).map(isRenameable)];
    if (ways.includes(true)) return "yes";
    return ways.includes(undefined) ? undefined : "no";
  };
}
