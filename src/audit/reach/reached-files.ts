import type { Sources } from "../../model/records.ts";
import { isWritable, nameDigest, REACHED, type Reached } from "../../sources/reach-files.ts";
import { foldersAbove } from "../../util/text.ts";

/** What a capture says of a path that has no record, and the folder whose record says so. */
export type Unlisted =
  /** It is not there, or the tenant cannot get to it. */
  | { state: "absent" }
  | { state: "closed" }
  | { state: "unseen" | "public" | "folded"; folder: Reached }
  /** It lies in a tree that the tenant can write. `isHeld` is true if it is known to be there. */
  | { state: "writable"; folder: Reached; isHeld: boolean };

const UNSEEN = ["hidden", "skipped", "cut"];

/** The records of a walk, and what follows from them for the paths that they leave out. */
export class ReachedFiles {
  readonly byPath = new Map<string, Reached>();

  constructor(sources: Sources) {
    for (const record of sources.records(REACHED)) if (record.path) this.byPath.set(record.path, record as Reached);
  }

  unlisted(path: string): Unlisted {
    const above = foldersAbove(path).flatMap((folder) => this.byPath.get(folder) ?? []);
    const [nearest] = above;
    if (!nearest) return { state: "absent" };
    if (UNSEEN.includes(nearest.inside ?? "")) return { state: "unseen", folder: nearest };
    if (nearest.type !== "folder" || !nearest.can?.includes("x")) return { state: "closed" };
    const isHeld = nearest.holds?.includes(nameDigest(path)) ?? false;
    const folder = above.find(({ inside }) => inside === "folded" || inside === "unlisted");
    if (isWritable(nearest) && (isHeld || folder?.inside !== "folded" || folder !== nearest))
      return { state: "writable", folder: nearest, isHeld };
    if (!folder) return { state: "absent" };
    // A folded tree inside a package tree counts only what is not public.
    const isPublic = above.some(({ inside }) => inside === "unlisted");
    return { state: folder.inside === "folded" && !isPublic ? "folded" : "public", folder };
  }

  /** Whether it is the tenant's own work, as far as the walk can tell. */
  isInWritableTree(path: string): boolean {
    return !this.byPath.has(path) && this.unlisted(path).state === "writable";
  }

  /** Undefined if the walk did not see it. */
  mayWrite(path: string): boolean | undefined {
    const record = this.byPath.get(path);
    if (record) return record.inside === "skipped" ? undefined : isWritable(record);
    const { state } = this.unlisted(path);
    return state === "unseen" ? undefined : state === "writable";
  }
}
