import { probes } from "../catalogue/generated/probes.ts";
import type { RawMount } from "../formats/mountinfo.ts";
import { globAny } from "../util/glob.ts";
import { isUnder } from "../util/text.ts";

export interface HangingMounts {
  /** Mount points whose file system waits on a server or the host, which may be gone. */
  mayHang: string[];
  automounts: string[];
}

const { remoteFileSystems, hostFileSystems, automountFileSystems } = probes.collection;

/** With `root`, only the mounts that this tree lies on or holds, by their paths in the tree. */
export function findHangingMounts(mounts: readonly RawMount[], root?: string): HangingMounts {
  // The latest mount on a point hides the earlier ones.
  const types = new Map(mounts.map(({ at, type = "" }) => [at, type]));
  // If our own root hung, we would not be running.
  const pointsOf = (patterns: readonly string[]): string[] =>
    [...types].filter(([at, type]) => at !== "/" && globAny(patterns, type)).map(([at]) => at);
  const mayHang = pointsOf([...remoteFileSystems, ...hostFileSystems]);
  const automounts = pointsOf(automountFileSystems).filter((at) => !at.startsWith("/proc/"));
  if (!root) return { mayHang, automounts };

  const inTree = (points: string[]): string[] =>
    points.filter((at) => at.startsWith(`${root}/`)).map((at) => at.slice(root.length));
  const liesOnOne = mayHang.some((at) => isUnder(root, at));
  return { mayHang: [...(liesOnOne ? ["/"] : []), ...inTree(mayHang)], automounts: inTree(automounts) };
}
