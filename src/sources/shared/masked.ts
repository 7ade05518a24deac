import { SOURCE_IDS, type SourceId, SPECS } from "../../catalogue/probes.ts";
import { type Capture, hasContent, type Source } from "../../model/capture.ts";
import { Sources } from "../../model/records.ts";
import { isUnder } from "../../util/text.ts";
import { MOUNT } from "../mounts.ts";

const KERNEL_TREES = ["/proc", "/sys"];
const KERNEL_FILESYSTEMS = ["proc", "sysfs", "securityfs", "cgroup", "cgroup2"];

function looksEmpty({ status, lines }: Source): boolean {
  return status === "absent" || (status === "ok" && !lines?.length);
}

function isInKernelTree(path: string): boolean {
  return KERNEL_TREES.some((tree) => isUnder(path, tree));
}

/** The mount points that hide a part of /proc or /sys. Container runtimes add such mounts. */
export function maskingMountPoints(mounts: readonly { at?: string; type?: string }[]): string[] {
  return mounts.flatMap(({ at = "", type = "" }) =>
    !KERNEL_FILESYSTEMS.includes(type) && isInKernelTree(at) ? at : [],
  );
}

/** The first of those mount points that hides one of a source's paths. */
export function mountPointMasking(id: SourceId, covers: readonly string[]): string | undefined {
  const paths = SPECS[id].paths.filter(isInKernelTree);
  return covers.find((at) => paths.some((path) => isUnder(path, at)));
}

/** Marks a source `masked` if it looks absent or empty only because its file system is missing or mounted over. */
export function markMasked(collected: Capture["sources"]): Capture["sources"] {
  const sources = new Sources(collected);
  const mounts = sources.records(MOUNT);
  const covers = maskingMountPoints(mounts);
  const isMounted = (tree: string): boolean =>
    mounts.some(({ at, type = "" }) => at === tree && KERNEL_FILESYSTEMS.includes(type)) ||
    SOURCE_IDS.some((id) => {
      const { paths } = SPECS[id];
      return paths.length > 0 && paths.every((path) => isUnder(path, tree)) && hasContent(sources.get(id));
    });
  const missingTrees = KERNEL_TREES.filter((tree) => !isMounted(tree));
  const result = { ...collected };
  for (const id of SOURCE_IDS) {
    const source = sources.get(id);
    const { paths } = SPECS[id];
    if (!looksEmpty(source) && paths.length < 2) continue;
    const missing = missingTrees.find((tree) => isUnder(paths[0] ?? "", tree));
    const cover = mountPointMasking(id, covers);
    if (looksEmpty(source) && missing) result[id] = { status: "masked", note: `${missing} is not mounted` };
    else if (looksEmpty(source) && cover) result[id] = { status: "masked", note: `${cover} is mounted over` };
    // A source with several files is partial if one is mounted over, even though the others were read.
    else if (cover && hasContent(source) && paths.length > 1)
      result[id] = { ...source, partial: true, note: `${cover} is mounted over` };
  }
  return result;
}
