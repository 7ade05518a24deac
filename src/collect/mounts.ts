import { probes } from "../catalogue/probes.ts";
import { parseMountinfoLine, type RawMount } from "../formats/mountinfo.ts";
import { globAny } from "../util/glob.ts";
import { isUnder } from "../util/text.ts";
import type { Files } from "./files.ts";

interface HangingMounts {
  /** Mount points whose file system waits on a server or the host, which may be gone. */
  mayHang: string[];
  automounts: string[];
}

const { remoteFileSystems, hostFileSystems, automountFileSystems } = probes.collection;
const MAX_TABLE_BYTES = 16 * 1024 * 1024;

export function readMountTable({ files }: { files: Files }): RawMount[] {
  const lines = files.read("/proc/self/mountinfo", MAX_TABLE_BYTES).value?.split("\n") ?? [];
  return lines.flatMap((line) => parseMountinfoLine(line) ?? []);
}

/** The mounts that are unsafe to read. With `root`, only those above or in that tree, as paths within the tree. */
export function findHangingMounts(mounts: readonly RawMount[], root?: string): HangingMounts {
  // The latest mount on a point hides the earlier ones.
  const types = new Map(mounts.map(({ at, type = "" }) => [at, type]));
  // "/" is left out, since this program could not have started if it hung.
  const pointsOf = (patterns: readonly string[]): string[] =>
    [...types].filter(([at, type]) => at !== "/" && globAny(patterns, type)).map(([at]) => at);
  const mayHang = pointsOf([...remoteFileSystems, ...hostFileSystems]);
  const automounts = pointsOf(automountFileSystems).filter((at) => !at.startsWith("/proc/"));
  if (!root) return { mayHang, automounts };

  const inTree = (points: string[]): string[] =>
    points.filter((at) => at.startsWith(`${root}/`)).map((at) => at.slice(root.length));
  const rootMayHang = mayHang.some((at) => isUnder(root, at));
  return { mayHang: [...(rootMayHang ? ["/"] : []), ...inTree(mayHang)], automounts: inTree(automounts) };
}
