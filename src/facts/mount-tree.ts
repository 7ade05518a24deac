import { holdsMask } from "../redact/values.ts";
import { isUnder } from "../util/text.ts";
import type { Mount } from "./types.ts";

export interface MountNode {
  at: string;
  id?: string;
  parent?: string;
}

/** Read-only here says that the whole system is, not that a program was set apart. */
export const SYSTEM_MOUNTS = ["/", "/usr", "/nix", "/nix/store"];

type Visibility = Pick<Mount, "isHidden" | "mayBeHidden">;

/** The folders above a path. The root is left out: a mount on it hides nothing from a process that is already running. */
function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  const first = path.indexOf("/");
  for (let slash = path.indexOf("/", first + 1); slash >= 0; slash = path.indexOf("/", slash + 1))
    folders.push(path.slice(0, slash));
  return folders;
}

/** Two paths that are masked alike need not be the same. */
function plainFoldersAbove(path: string): string[] {
  return foldersAbove(path).filter((folder) => !holdsMask(folder));
}

/** Without the ids only the order tells, and a mount that was moved can belie it. */
function visibilityByOrder(mounts: readonly MountNode[]): Visibility[] {
  const lastAt = new Map(mounts.map(({ at }, i) => [at, i]));
  return mounts.map(({ at }, i) => {
    const hasLater = (path: string): boolean => (lastAt.get(path) ?? 0) > i;
    if (!holdsMask(at) && hasLater(at)) return { isHidden: true };
    return plainFoldersAbove(at).some(hasLater) ? { mayBeHidden: true } : {};
  });
}

/** The table still lists a mount that another covers: one on top of it, or one beside it on a folder above. */
export function visibilityOf(mounts: readonly MountNode[]): Visibility[] {
  const byId = new Map(mounts.map((mount) => [mount.id, mount]));
  const byPlace = new Map(mounts.map((mount) => [`${mount.parent} ${mount.at}`, mount]));
  const isUnderAnother = ({ id, parent, at }: MountNode): boolean => id !== parent && byPlace.has(`${id} ${at}`);
  const buried = new Map<MountNode, boolean>();
  const isBuried = (mount: MountNode): boolean => {
    if (buried.has(mount)) return buried.get(mount) as boolean;
    // Set first, so that a loop of parents ends.
    buried.set(mount, false);
    const parent = byId.get(mount.parent);
    const isCovered =
      (!holdsMask(mount.at) && byPlace.get(`${mount.parent} ${mount.at}`) !== mount && parent !== mount) ||
      plainFoldersAbove(mount.at).some((folder) => folder !== parent?.at && byPlace.has(`${mount.parent} ${folder}`)) ||
      (parent !== undefined && (isBuried(parent) || (![mount.at, "/"].includes(parent.at) && isUnderAnother(parent))));
    buried.set(mount, isCovered);
    return isCovered;
  };
  const byOrder = visibilityByOrder(mounts);
  return mounts.map((mount, i) => {
    if (mount.id === undefined || !byId.has(mount.parent))
      return isUnderAnother(mount) ? { isHidden: true } : (byOrder[i] ?? {});
    return isBuried(mount) || isUnderAnother(mount) ? { isHidden: true } : {};
  });
}

/** The mount that holds a path: the deepest of those that are not hidden. */
export function mountOf(mounts: readonly Mount[], path: string): Mount | undefined {
  let holder: Mount | undefined;
  for (const mount of mounts) {
    if (!mount.isHidden && isUnder(path, mount.at) && mount.at.length >= (holder?.at.length ?? 0)) holder = mount;
  }
  return holder;
}

/** The option of /proc that hides other users' processes, if it is set. */
export function hidepidOption(mounts: readonly Mount[]): string | undefined {
  return mountOf(mounts, "/proc")?.options.find((option) => /^hidepid=(?!0|off)/.test(option));
}
