import { commaList, type FieldsOf, tableRecord } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { baseName, toNumber, unique } from "../util/text.ts";
import { type Mount, mountFacts } from "./mounts.ts";
import type { SourceModules } from "./shared/module.ts";
import { shownFiles } from "./shared/shown.ts";

export interface Disk {
  name: string;
  /** A device-mapper device's own name, as lsblk shows it. */
  label: string;
  type: "disk" | "part" | "loop" | "crypt" | "verity" | "lvm" | "dm";
  bytes?: number;
  isReadOnly?: boolean;
  /** The devices that it is made of. */
  parents: string[];
  /** Its own mount points, and those of the devices made of it. */
  mountPoints: string[];
  /** LUKS2, verity and so on, on it or on a device made of it. */
  protection: string[];
  /** `yours` is mounted writable. `theirs` is read-only. */
  owner: "yours" | "theirs" | "unknown";
  /** A digest of its serial or mapper UUID. */
  identity?: string;
  /** ext4's write counter in KiB, as it stood at mounting and now. */
  written?: { atMount: number; now: number };
}

export const DISK = tableRecord("disks", "type");
export const SERIAL = tableRecord("disk-serials");
const WRITES = tableRecord("disk-writes");
type DiskFields = FieldsOf<typeof DISK>;

export const SECTOR_BYTES = 512;
/** A runtime binds these from the host's disk, which does not make that disk the tenant's. */
const RUNTIME_FILES = ["/etc/hosts", "/etc/hostname", "/etc/resolv.conf", "/dev/termination-log"];
/** These lie on disks that the mount table does not name, or on more than the one that it names. */
const LAYERED_FILESYSTEM = /^(?:overlay|aufs|ecryptfs|zfs|btrfs|bcachefs|fuse(?:\..*)?)$/;

/** Whether a mount could be using a disk that does not list it among its mount points. */
export function mayHideDisk({ at, type = "" }: Mount): boolean {
  return LAYERED_FILESYSTEM.test(type) || RUNTIME_FILES.includes(at);
}

function protectionOf({ dm_uuid = "", type }: DiskFields): string | undefined {
  const kind = dm_uuid ? /^CRYPT-([A-Z0-9]+)-/.exec(dm_uuid)?.[1] : undefined;
  if (kind === "VERITY" || kind === "INTEGRITY") return kind.toLowerCase();
  if (kind === "PLAIN") return "plain dm-crypt";
  // lsblk prints "crypt" for verity too.
  return kind === "SUBDEV" ? undefined : (kind ?? (type === "crypt" ? "crypt or verity" : undefined));
}

function typeOf(fields: DiskFields): Disk["type"] {
  const { name = "", dm_uuid = "", dm_name, partition, type } = fields;
  const protection = protectionOf(fields);
  if (partition || type === "part") return "part";
  if (protection) return protection === "verity" || protection === "integrity" ? "verity" : "crypt";
  if (dm_uuid.startsWith("LVM-") || type === "lvm") return "lvm";
  return dm_name ? "dm" : name.startsWith("loop") ? "loop" : "disk";
}

/** Where only `df` was shown, its devices are all that is known of the disks. */
function recordsFromMounts(mounts: readonly Mount[]): DiskFields[] {
  const sized = mounts.filter(({ source, bytes }) => source?.startsWith("/dev/") && bytes);
  const byName = new Map(sized.map(({ source = "", bytes = 0 }) => [baseName(source), String(bytes / SECTOR_BYTES)]));
  return [...byName].map(([name, size]) => ({ name, size }));
}

function byName<Named extends { name?: string }>(records: readonly Named[]): Map<string | undefined, Named> {
  return new Map(records.map((fields) => [fields.name, fields]));
}

/** Lets each device answer for what is stacked on it: a disk under a mounted LUKS volume is that volume's. */
function inheritFromAbove(disks: readonly Disk[]): void {
  const named = new Map(disks.map((disk) => [disk.name, disk]));
  for (const { name, parents, mountPoints, protection, owner } of disks.map((disk) => ({ ...disk }))) {
    const below = new Set(parents);
    for (const parent of below) {
      const disk = named.get(parent);
      if (!disk || parent === name || below.size > 64) continue;
      for (const next of disk.parents) below.add(next);
      disk.mountPoints = unique([...disk.mountPoints, ...mountPoints]).slice(0, 64);
      disk.protection = unique([...disk.protection, ...protection]);
      if (disk.owner === "unknown" || (owner === "yours" && !disk.isReadOnly)) disk.owner = owner;
    }
  }
}

export function diskFacts(sources: Sources, mounts: readonly Mount[]): Disk[] {
  const listed = sources.records(DISK);
  const records = listed.length ? listed : recordsFromMounts(mounts);
  const serials = byName(sources.records(SERIAL));
  const writes = byName(sources.records(WRITES));
  const ofDisks = mounts.filter(
    ({ at, source, device }) => (device || source?.startsWith("/dev/")) && !RUNTIME_FILES.includes(at),
  );
  const disks = records.map((fields): Disk => {
    const { name = "?", dm_name: label = name, dev, ro, size, slaves, dm_uuid } = fields;
    const paths = [`/dev/${name}`, `/dev/mapper/${label}`];
    const own = ofDisks.filter(({ device, source = "" }) => {
      const [first = "", ...others] = source.split(":");
      return (device && dev ? device === dev : paths.includes(first)) || others.some((path) => paths.includes(path));
    });
    const type = typeOf(fields);
    const isReadOnly = ro === undefined ? undefined : ro === "1";
    const isTheirs = isReadOnly || type === "verity" || (own.length > 0 && own.every(({ readOnly }) => readOnly));
    const isYours = own.some(({ readOnly }) => readOnly === false || (readOnly === undefined && isReadOnly === false));
    const [now, session] = [toNumber(writes.get(name)?.lifetime), toNumber(writes.get(name)?.session)];
    const protection = protectionOf(fields);
    return {
      name,
      label,
      type,
      bytes: size ? Number(size) * SECTOR_BYTES : undefined,
      isReadOnly,
      parents: type === "part" && !slaves ? [name.replace(/(\d)p\d+$|\d+$/, "$1")] : commaList(slaves),
      mountPoints: unique(own.map(({ at }) => at)),
      protection: protection ? [protection] : [],
      owner: isTheirs ? "theirs" : isYours ? "yours" : "unknown",
      identity: dm_uuid ?? serials.get(name)?.serial,
      written: now === undefined || session === undefined ? undefined : { atMount: now - session, now },
    };
  });
  inheritFromAbove(disks);
  return disks;
}

export default {
  disks: {
    records: [DISK],
    show: ({ sources }) => [
      shownFiles(
        diskFacts(sources, mountFacts(sources))
          .filter(({ type, owner }) => type === "disk" && owner !== "unknown")
          .slice(0, 6)
          .map(({ name, isReadOnly }) => [
            `/sys/block/${name}/ro`,
            isReadOnly === undefined ? undefined : String(Number(isReadOnly)),
          ]),
      ),
    ],
  },
  "disk-serials": { records: [SERIAL] },
  "disk-writes": { records: [WRITES] },
} satisfies SourceModules;
