import { commaList, type FieldsOf, tableRecord } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import type { Disk, Mount } from "../facts/types.ts";
import type { Draft } from "../input/transcript/draft.ts";
import { type LsblkRow, lsblkTable } from "../input/transcript/lsblk.ts";
import { redactPath } from "../redact/values.ts";
import { baseName, splitOnce, toNumber, unique } from "../util/text.ts";
import { recordMount } from "./mounts.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { shownFiles } from "./shared/shown.ts";
import { storedAttribute, tableEntries, tableReader } from "./shared/table-reader.ts";

const DISK = tableRecord("disks", "type");
const SERIAL = tableRecord("disk-serials");
const WRITES = tableRecord("disk-writes");
type DiskFields = FieldsOf<typeof DISK>;

const SECTOR_BYTES = 512;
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

/** The read waits on the VMM with no deadline, so one child makes them all, and can be abandoned. */
const serialReader: Reader = {
  ...tableReader,
  reads: (spec, plan) => [...tableReader.reads(spec, plan), "runs grep on them"],
  async read(context, spec) {
    if (!context.isLive) return tableReader.read(context, spec);
    const entries = tableEntries(context, spec);
    if (!entries?.length) return entries;
    const { value } = await context.run(["grep", "-sH", "", ...entries.map((entry) => `${entry}/serial`)]);
    const serials = value && new Map(value.lines.map((line) => splitOnce(line, "/serial:")));
    return (
      serials &&
      entries.map((entry) =>
        SERIAL.format({
          name: baseName(entry),
          serial: storedAttribute("digest", serials.get(entry) ?? "") || undefined,
        }),
      )
    );
  },
};

function recordDisk({ name, dev, bytes, ro, type, parent, mountPoint }: LsblkRow, draft: Draft): void {
  const size = bytes && Math.round(bytes / SECTOR_BYTES);
  // A volume on several disks is drawn under each.
  const earlier = commaList(draft.field(DISK, name, "slaves")?.toString());
  const slaves = parent && type !== "part" ? unique([...earlier, redactPath(parent)]).join(",") : undefined;
  if (bytes !== 0) draft.merge(DISK, name, { name: redactPath(name), dev, size, ro, type, slaves });
  if (mountPoint)
    recordMount({ at: mountPoint, source: `/dev/${name}`, options: ro === "1" ? ["ro"] : undefined }, draft);
}

export default {
  disks: {
    show: ({ facts }) => [
      shownFiles(
        facts.disks
          .filter(({ type, owner }) => type === "disk" && owner !== "unknown")
          .slice(0, 6)
          .map(({ name, isReadOnly }) => [
            `/sys/block/${name}/ro`,
            isReadOnly === undefined ? undefined : String(Number(isReadOnly)),
          ]),
      ),
    ],
    records: [DISK],
    reader: tableReader,
    pasted: {
      lines: [lsblkTable(recordDisk)],
      listing(directory, names, draft) {
        if (directory === "/sys/block")
          for (const name of names)
            if (/^(?:[sv]d[a-z]+|nvme\d+n\d+|pmem\d+)$/.test(name)) draft.merge(DISK, name, { name });
      },
    },
  },
  "disk-serials": { records: [SERIAL], reader: serialReader },
  "disk-writes": { records: [WRITES], reader: tableReader },
} satisfies SourceModules;
