import { createHash, type Hash } from "node:crypto";
import type { ValuesOf } from "../../model/records.ts";
import type { REACHED } from "../../sources/reach-files.ts";

/** A record of the walk. Its path has one character for each byte, and is not yet masked. */
export interface Entry extends ValuesOf<typeof REACHED> {
  path: string;
  can: string;
}

const NAMES_PER_UPDATE = 512;

/** What a file and a folder have in common when the tenant may read, or write, both. */
function plainRights({ type, can }: Entry): string {
  if (type === "file") return can;
  return can === "r" ? "names-only" : can.replace(/[xd]/g, "");
}

function commonestRights(entries: readonly Entry[]): string {
  const counts = new Map<string, number>();
  for (const rights of entries.map(plainRights)) counts.set(rights, (counts.get(rights) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "";
}

/**
 * The ordinary files and folders below one folder. Once there are too many, it keeps only those whose rights are
 * unusual here, and counts and digests the names of all. That is what keeps the walk's memory flat.
 */
export class Listing {
  entries: Entry[] = [];
  private fold?: { rest: string; hash: Hash; names: string[]; count: number };

  constructor(private readonly limit: number) {}

  add(entry: Entry): void {
    const { fold } = this;
    if (fold) {
      fold.count++;
      if (fold.names.push(entry.path) === NAMES_PER_UPDATE) fold.hash.update(`${fold.names.splice(0).join("\0")}\0`);
      if (plainRights(entry) !== fold.rest) this.entries.push(entry);
    } else if (this.entries.push(entry) > this.limit) {
      this.fold = { rest: commonestRights(this.entries), hash: createHash("sha256"), names: [], count: 0 };
      for (const earlier of this.entries.splice(0)) this.add(earlier);
    }
  }

  /** The fields that the folder's record gets, if it was folded. */
  finish(): Pick<Entry, "inside" | "rest" | "count" | "digest"> | undefined {
    if (!this.fold) return undefined;
    const { rest, hash, names, count } = this.fold;
    const digest = hash.update(names.join("\0")).digest("hex").slice(0, 16);
    return { inside: "folded", rest: rest || "-", count, digest };
  }
}
