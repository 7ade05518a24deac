import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import { parseMountinfoLine, type RawMount } from "../../formats/mountinfo.ts";
import { exactPathOfBytes } from "../../redact/exact-path.ts";
import { redactPath } from "../../redact/values.ts";
import { REACH_MOUNT } from "../../sources/reach.ts";
import { visibilityOf } from "../../sources/shared/mount-visibility.ts";
import { globAny } from "../../util/glob.ts";
import { foldersAbove, unique } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const { restrictingFlags, memoryFileSystems, passingMounts } = probes.reach;
/** What systemd mounts for PrivateTmp. Its name is new at each start. */
const PRIVATE_TMP = /\/systemd-private-[^/]+\/tmp$/;
const CHUNK_BYTES = 64 * 1024;

/** The mounts that no other hides, by their points. Paths have one character for each byte, as the walk's do. */
export function readVisibleMounts({ files }: ReadContext): Map<string, RawMount> {
  const chunks = files.chunks("/proc/self/mountinfo", Buffer.allocUnsafe(CHUNK_BYTES));
  const table = Array.from(chunks, ({ value }) => value?.data.toString("latin1") ?? "").join("");
  const mounts = table.split("\n").flatMap((line) => parseMountinfoLine(line) ?? []);
  const visibility = visibilityOf(mounts);
  return new Map(mounts.filter((_, i) => !visibility[i]?.isHidden).map((mount) => [mount.at, mount]));
}

function whatItShows(mount: RawMount, mounts: ReadonlyMap<string, RawMount>): "same" | "new" | "other" {
  const { at, root = "/", type = "", device } = mount;
  const above = foldersAbove(at).flatMap((folder) => mounts.get(folder) ?? [])[0];
  if (above && above.device === device && posix.join(above.root ?? "/", at.slice(above.at.length)) === root)
    return "same";
  const isMask = root === "/null" || root.includes("/inaccessible/");
  return isMask || PRIVATE_TMP.test(root) || (root === "/" && memoryFileSystems.includes(type)) ? "new" : "other";
}

export async function readReachMounts(context: ReadContext): Promise<Lines> {
  const mounts = await context.shared(readVisibleMounts);
  if (!mounts.size) return undefined;
  const isOwnWork = ({ options }: RawMount): boolean =>
    Boolean(context.uid && options?.includes(`user_id=${context.uid}`));
  const kept = [...mounts.values()].filter((mount) => !isOwnWork(mount) && !globAny(passingMounts, mount.at));
  return kept.map((mount) => {
    const { at, root = "/", type = "", options = [] } = mount;
    const kilobytes = options.map((option) => /^size=(\d+)k$/.exec(option)?.[1]).find(Boolean);
    return REACH_MOUNT.format({
      at: exactPathOfBytes(at),
      type: redactPath(type),
      // A runtime's own folders are named by the container's id, which is new each time.
      root: root === "/" || PRIVATE_TMP.test(root) ? undefined : redactPath(Buffer.from(root, "latin1").toString()),
      flags: unique(options.filter((option) => globAny(restrictingFlags, option))).join(",") || undefined,
      size: root === "/" && kilobytes ? Number(kilobytes) * 1024 : undefined,
      shows: whatItShows(mount, mounts),
    });
  });
}
