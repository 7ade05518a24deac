import { commaList, type FieldsOf, type Sources, tableRecord } from "../model/records.ts";
import { CUT_MARK } from "../redact/values.ts";
import { baseName, compact, toNumber, unique } from "../util/text.ts";
import { formatSize } from "../util/units.ts";
import { type Mount, mountFacts } from "./mounts.ts";
import type { SourceModules } from "./shared/module.ts";
import { excerpt, inColumns, type Show } from "./shared/shown.ts";

export interface Disk {
  name: string;
  /** The name that lsblk shows: a device-mapper device's own name, or else `name`. */
  label: string;
  type: "disk" | "part" | "loop" | "crypt" | "verity" | "lvm" | "dm";
  bytes?: number;
  isReadOnly?: boolean;
  /** The devices that it is built on, such as a partition's disk. */
  parents: string[];
  /** Its own mount points, and those of the devices built on it. */
  mountPoints: string[];
  /** Encryption or integrity layers, such as `LUKS2` or `verity`, on it or on a device built on it. */
  protection: string[];
  /** `yours` if it is mounted writable, and `theirs` if it is read-only. */
  owner: "yours" | "theirs" | "unknown";
  /** A digest of its serial number or device-mapper UUID. */
  identity?: string;
  /** ext4's count of KiB written, when it was mounted and now. */
  written?: { atMount: number; now: number };
}

export const DISK = tableRecord("disks", {
  name: "volume",
  dev: "plain",
  size: "plain",
  ro: "plain",
  hidden: "plain",
  partition: "plain",
  dm_name: "volume",
  dm_uuid: "plain",
  backing: "path",
  slaves: "volume",
  type: "plain",
});
export const SERIAL = tableRecord("disk-serials", { name: "plain", serial: "plain" });
const WRITES = tableRecord("disk-writes", { name: "plain", lifetime: "plain", session: "plain" });
type DiskFields = FieldsOf<typeof DISK>;

export const SECTOR_BYTES = 512;
/** A runtime binds these from the host's disk, which does not make that disk the tenant's. */
const RUNTIME_FILES = ["/etc/hosts", "/etc/hostname", "/etc/resolv.conf", "/dev/termination-log"];
/** These file systems use disks that the mount table does not name. */
const LAYERED_FILESYSTEM = /^(?:overlay|aufs|ecryptfs|zfs|btrfs|bcachefs|fuse(?:\..*)?)$/;
const MAX_STACKED_DEVICES = 64;
const MAX_MOUNT_POINTS = 64;
const MAX_SHOWN_DISKS = 8;

/** Whether a mount could be using a disk that does not list it among its mount points. */
export function mayHideDisk({ at, type = "" }: Mount): boolean {
  return LAYERED_FILESYSTEM.test(type) || RUNTIME_FILES.includes(at);
}

function protectionOf({ dm_uuid = "", type }: DiskFields): string | undefined {
  const kind = /^CRYPT-([A-Z0-9]+)-/.exec(dm_uuid)?.[1];
  if (kind === "VERITY" || kind === "INTEGRITY") return kind.toLowerCase();
  if (kind === "PLAIN") return "plain dm-crypt";
  if (kind === "SUBDEV") return undefined;
  // lsblk prints "crypt" for verity too.
  return kind ?? (type === "crypt" ? "crypt or verity" : undefined);
}

function typeOf(fields: DiskFields): Disk["type"] {
  const { name = "", dm_uuid = "", dm_name, partition, type } = fields;
  const protection = protectionOf(fields);
  if (partition || type === "part") return "part";
  if (protection) return protection === "verity" || protection === "integrity" ? "verity" : "crypt";
  if (dm_uuid.startsWith("LVM-") || type === "lvm") return "lvm";
  if (dm_name) return "dm";
  return name.startsWith("loop") ? "loop" : "disk";
}

/** A transcript may show `df` and no list of disks. The devices that it names then stand in for that list. */
function recordsFromMounts(mounts: readonly Mount[]): DiskFields[] {
  const sized = mounts.filter(({ source, bytes }) => source?.startsWith("/dev/") && bytes);
  const sectors = new Map(sized.map(({ source = "", bytes = 0 }) => [baseName(source), String(bytes / SECTOR_BYTES)]));
  return [...sectors].map(([name, size]) => ({ name, size }));
}

function byName<Named extends { name?: string }>(records: readonly Named[]): Map<string | undefined, Named> {
  return new Map(records.map((fields) => [fields.name, fields]));
}

/** Copies mount points, protection and owner down each stack, as from a mounted LUKS volume to the disk under it. */
function inheritFromAbove(disks: readonly Disk[]): void {
  const named = byName(disks);
  for (const { name, parents, mountPoints, protection, owner } of disks.map((disk) => ({ ...disk }))) {
    const below = new Set(parents);
    for (const parent of below) {
      const disk = named.get(parent);
      if (!disk || parent === name || below.size > MAX_STACKED_DEVICES) continue;
      for (const next of disk.parents) below.add(next);
      disk.mountPoints = unique([...disk.mountPoints, ...mountPoints]).slice(0, MAX_MOUNT_POINTS);
      disk.protection = unique([...disk.protection, ...protection]);
      if (disk.owner === "unknown" || (owner === "yours" && !disk.isReadOnly)) disk.owner = owner;
    }
  }
}

function isMountOf({ name = "?", dm_name = name, dev }: DiskFields, { device, source = "" }: Mount): boolean {
  const paths = [`/dev/${name}`, `/dev/mapper/${dm_name}`];
  // bcachefs joins its disks with colons, and the device number is only that of the first.
  const [first = "", ...others] = source.split(":");
  const isFirst = device && dev ? device === dev : paths.includes(first);
  return isFirst || others.some((path) => paths.includes(path));
}

function ownerOf(type: Disk["type"], isReadOnly: boolean | undefined, mounts: readonly Mount[]): Disk["owner"] {
  if (isReadOnly || type === "verity") return "theirs";
  if (mounts.length > 0 && mounts.every(({ readOnly }) => readOnly)) return "theirs";
  return mounts.some(({ readOnly }) => (readOnly ?? isReadOnly) === false) ? "yours" : "unknown";
}

function writeCounters({ lifetime, session }: FieldsOf<typeof WRITES> = {}): Disk["written"] {
  const now = toNumber(lifetime);
  const sinceMount = toNumber(session);
  return now === undefined || sinceMount === undefined ? undefined : { atMount: now - sinceMount, now };
}

export function diskFacts(sources: Sources, mounts: readonly Mount[]): Disk[] {
  const listed = sources.records(DISK);
  const records = listed.length ? listed : recordsFromMounts(mounts);
  const serials = byName(sources.records(SERIAL));
  const writes = byName(sources.records(WRITES));
  const deviceMounts = mounts.filter(
    ({ at, source, device }) => (device || source?.startsWith("/dev/")) && !RUNTIME_FILES.includes(at),
  );
  const disks = records.map((fields): Disk => {
    const { name = "?", dm_name: label = name, ro, size, slaves, dm_uuid } = fields;
    const diskMounts = deviceMounts.filter((mount) => isMountOf(fields, mount));
    const type = typeOf(fields);
    const isReadOnly = ro === undefined ? undefined : ro === "1";
    return {
      name,
      label,
      type,
      bytes: size ? Number(size) * SECTOR_BYTES : undefined,
      isReadOnly,
      // vda1 is a partition of vda, and nvme0n1p1 of nvme0n1.
      parents: type === "part" && !slaves ? [name.replace(/(\d)p\d+$|\d+$/, "$1")] : commaList(slaves),
      mountPoints: unique(diskMounts.map(({ at }) => at)),
      protection: compact([protectionOf(fields)]),
      owner: ownerOf(type, isReadOnly, diskMounts),
      identity: dm_uuid ?? serials.get(name)?.serial,
      written: writeCounters(writes.get(name)),
    };
  });
  inheritFromAbove(disks);
  return disks;
}

/** lsblk prints one mount point of its own choice, so a disk that is mounted twice has a cut there. */
function lsblkRow(fields: DiskFields, mounts: readonly Mount[]): string[] {
  const { name = "?", size, ro = CUT_MARK } = fields;
  const [at = "", other] = mounts.filter((mount) => isMountOf(fields, mount)).map((mount) => mount.at);
  return [name, size ? formatSize(Number(size) * SECTOR_BYTES) : CUT_MARK, ro, other ? CUT_MARK : at];
}

const showDisks: Show = ({ sources }) => {
  const mounts = mountFacts(sources);
  const used = diskFacts(sources, mounts).filter(({ type, owner }) => type === "disk" && owner !== "unknown");
  const names = used.slice(0, MAX_SHOWN_DISKS).map(({ name }) => name);
  const numberOf = ({ dev = "" }: DiskFields): number =>
    dev.split(":").reduce((sum, part) => sum * 2 ** 20 + Number(part), 0);
  const listed = sources
    .records(DISK)
    .filter(({ partition, slaves }) => !partition && !slaves)
    .sort((a, b) => numberOf(a) - numberOf(b));
  const isShown = listed.map(({ name = "" }) => names.includes(name));
  const [header = "", ...rows] = inColumns([
    ["NAME", "SIZE", "RO", "MOUNTPOINT"],
    ...listed.map((fields, i) => (isShown[i] ? lsblkRow(fields, mounts) : [])),
  ]);
  return [
    names.length && { command: "lsblk -d -o NAME,SIZE,RO,MOUNTPOINT", lines: [header, ...excerpt(rows, Boolean)] },
  ];
};

export default {
  disks: { records: [DISK], show: showDisks },
  "disk-serials": { records: [SERIAL] },
  "disk-writes": { records: [WRITES] },
} satisfies SourceModules;
