import { probes } from "../catalogue/probes.ts";
import { RecordType, type Sources } from "../model/records.ts";
import { globAny } from "../util/glob.ts";
import { toNumber, uniqueBy } from "../util/text.ts";
import { landlockFacts } from "./landlock.ts";
import { type Mount, mountOf } from "./mounts.ts";
import { PLACE } from "./rights.ts";
import { fileFacts } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";

/** A folder that the tenant can write, and where what it writes there goes. */
export interface WritablePlace {
  path: string;
  /** `remote` is a folder of the host's or a server's. */
  backing: "memory" | "overlay" | "disk" | "remote" | "unknown";
  mountPoint: string;
  /** The size of its file system, and how much of that an ordinary user can still fill. */
  bytes?: number;
  freeBytes?: number;
}

export const SPACE = new RecordType("space", { at: "path", size: "plain", free: "plain" });

const REMOTE_TYPES = [...probes.collection.remoteFileSystems, ...probes.access.sharedFileSystems];

export function backingOf({
  type = "",
  source,
  device,
}: Pick<Mount, "type" | "source" | "device">): WritablePlace["backing"] {
  if (["tmpfs", "ramfs", "rootfs"].includes(type)) return "memory";
  if (/overlay|^aufs$/.test(type)) return "overlay";
  if (device || source?.startsWith("/dev/") || type === "zfs") return type === "fuse" ? "remote" : "disk";
  return globAny(REMOTE_TYPES, type) && type !== "fuse.lxcfs" ? "remote" : "unknown";
}

/** The places that were tested, and the remote mounts, which are not tested since they could hang. */
export function writablePlaces(sources: Sources, mounts: readonly Mount[]): WritablePlace[] {
  const space = new Map(sources.records(SPACE).map((record) => [record.at, record]));
  const tested = fileFacts(sources, PLACE).flatMap(({ path, isWritable }) => (isWritable ? path : []));
  const isUntested = (mount: Mount): boolean =>
    mount.readOnly === false &&
    !mount.isHidden &&
    backingOf(mount) === "remote" &&
    globAny(probes.collection.remoteFileSystems, mount.type ?? "");
  const mayTrustMounts = tested.length > 0 && !landlockFacts(sources).signs.length;
  const paths = [...tested, ...(mayTrustMounts ? mounts.filter(isUntested).map(({ at }) => at) : [])];
  const places = paths.flatMap((path): WritablePlace | [] => {
    const mount = mountOf(mounts, path);
    if (!mount) return [];
    const { size, free } = space.get(mount.at) ?? {};
    return { path, backing: backingOf(mount), mountPoint: mount.at, bytes: toNumber(size), freeBytes: toNumber(free) };
  });
  return uniqueBy(places, ({ path }) => path);
}

export default { space: { records: [SPACE] } } satisfies SourceModules;
