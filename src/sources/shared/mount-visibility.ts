import { holdsMask } from "../../redact/values.ts";
import { foldersAbove } from "../../util/text.ts";

export interface MountNode {
  at: string;
  id?: string;
  parent?: string;
}

export interface Visibility {
  /** A mount on the same point or above it covers this one. */
  isHidden?: boolean;
  /** The same, as far as the order of the table tells. Only the mount ids would settle it. */
  mayBeHidden?: boolean;
}

/**
 * The folders above a path on which a mount would hide it. A mount on / hides nothing from a running process, and two
 * paths that are masked alike need not be the same.
 */
function plainFoldersAbove(path: string): string[] {
  return foldersAbove(path).filter((folder) => folder !== "/" && !holdsMask(folder));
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
