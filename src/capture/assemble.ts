import { probes } from "../generated/probes.ts";
import { LIMITS } from "../util/limits.ts";
import { isUnder } from "../util/text.ts";
import { hasContent, Sources } from "./sources.ts";
import type { Capture, Origin, Source } from "./types.ts";

const KERNEL_TREES = ["/proc", "/sys"];
const KERNEL_FILESYSTEMS = ["proc", "sysfs", "securityfs", "cgroup", "cgroup2"];

export function newCapture(origin: Origin, sources: Capture["sources"], extra: Partial<Capture> = {}): Capture {
  return { format: "guestscope-capture", version: 1, origin, ...extra, sources };
}

/** Marks as masked whatever looked absent or empty only because its file system is missing or mounted over. */
export function markMasked(collected: Capture["sources"]): Capture["sources"] {
  const sources = new Sources(collected);
  const mounts = sources.records("mounts");
  const covers = mounts.flatMap(({ at = "", type = "" }) =>
    KERNEL_TREES.some((tree) => isUnder(at, tree)) && !KERNEL_FILESYSTEMS.includes(type) ? at : [],
  );
  const missingTrees = KERNEL_TREES.filter(
    (tree) =>
      !mounts.some(({ at, type }) => at === tree && KERNEL_FILESYSTEMS.includes(type ?? "")) &&
      !probes.sources.some(
        ({ id, paths }) => paths.length && paths.every((path) => isUnder(path, tree)) && hasContent(sources.get(id)),
      ),
  );
  const result = { ...collected };
  for (const { id, paths } of probes.sources) {
    const source = sources.get(id);
    const [path] = paths;
    if (!path || !looksEmpty(source)) continue;
    const missing = missingTrees.find((tree) => isUnder(path, tree));
    const cover = covers.find((at) => isUnder(path, at));
    if (missing) result[id] = { status: "masked", note: `${missing} is not mounted` };
    else if (cover) result[id] = { status: "masked", note: `${cover} is mounted over` };
  }
  return result;
}

function looksEmpty({ status, lines }: Source): boolean {
  return status === "absent" || (status === "ok" && !lines?.length);
}

/** Cuts a source down to what a capture may hold, and says so. */
export function withinLimits(source: Source): Source {
  const { lines = [] } = source;
  if (lines.length <= LIMITS.sourceLines && lines.every((line) => line.length <= LIMITS.sourceLineLength))
    return source;
  const kept = lines.slice(0, LIMITS.sourceLines).map((line) => line.slice(0, LIMITS.sourceLineLength));
  return { ...source, status: "truncated", lines: kept };
}
