import { containsMask } from "../../redact/values.ts";
import { foldersAbove } from "../../util/text.ts";

interface MountNode {
  at: string;
  id?: string;
  parent?: string;
}

export interface Visibility {
  /** A mount on the same point or above it covers this one. */
  isHidden?: boolean;
  /** A later mount on a folder above seems to cover this one, but there are no mount ids to confirm it. */
  mayBeHidden?: boolean;
}

/**
 * The folders above a path on which a mount would hide it. A mount on / hides nothing from a running process, and two
 * paths that are masked alike need not be the same.
 */
function plainFoldersAbove(path: string): string[] {
  return foldersAbove(path).filter((folder) => folder !== "/" && !containsMask(folder));
}

/** Without mount ids, a later mount is assumed to cover an earlier one. That can be wrong if a mount was moved. */
function visibilityByOrder(mounts: readonly MountNode[]): (mount: MountNode, index: number) => Visibility {
  const lastAt = new Map(mounts.map(({ at }, i) => [at, i]));
  return ({ at }, i) => {
    const hasLater = (path: string): boolean => (lastAt.get(path) ?? 0) > i;
    if (!containsMask(at) && hasLater(at)) return { isHidden: true };
    return plainFoldersAbove(at).some(hasLater) ? { mayBeHidden: true } : {};
  };
}

/** The mount table also lists hidden mounts: those with another on top, or with a sibling mounted on a folder above. */
export function visibilityOf(mounts: readonly MountNode[]): Visibility[] {
  const byId = new Map(mounts.map((mount) => [mount.id, mount]));
  const byParentAndPath = new Map(mounts.map((mount) => [`${mount.parent} ${mount.at}`, mount]));
  const childAt = (parentId: string | undefined, path: string): MountNode | undefined =>
    byParentAndPath.get(`${parentId} ${path}`);
  const hasMountOnTop = ({ id, parent, at }: MountNode): boolean => id !== parent && childAt(id, at) !== undefined;

  function isCoveredBySibling(mount: MountNode, parent: MountNode | undefined): boolean {
    if (!containsMask(mount.at) && childAt(mount.parent, mount.at) !== mount && parent !== mount) return true;
    return plainFoldersAbove(mount.at).some((folder) => folder !== parent?.at && childAt(mount.parent, folder));
  }

  function isCoveredWithParent(mount: MountNode, parent: MountNode | undefined): boolean {
    if (!parent) return false;
    return isCovered(parent) || (parent.at !== mount.at && parent.at !== "/" && hasMountOnTop(parent));
  }

  const cache = new Map<MountNode, boolean>();
  function isCovered(mount: MountNode): boolean {
    if (!cache.has(mount)) {
      // Set before recursing, so that a cycle of parents ends.
      cache.set(mount, false);
      const parent = byId.get(mount.parent);
      cache.set(mount, isCoveredBySibling(mount, parent) || isCoveredWithParent(mount, parent));
    }
    return cache.get(mount) === true;
  }

  const byOrder = visibilityByOrder(mounts);
  return mounts.map((mount, i) => {
    if (mount.id === undefined || !byId.has(mount.parent))
      return hasMountOnTop(mount) ? { isHidden: true } : byOrder(mount, i);
    return isCovered(mount) || hasMountOnTop(mount) ? { isHidden: true } : {};
  });
}
