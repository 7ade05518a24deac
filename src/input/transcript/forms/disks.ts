import { commaList } from "../../../model/records.ts";
import { redactPath } from "../../../redact/values.ts";
import { DISK, SECTOR_BYTES } from "../../../sources/disks.ts";
import { splitWords, unique } from "../../../util/text.ts";
import { parseSize } from "../../../util/units.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import { listedDevices, type Pasted } from "../line-readers.ts";
import type { LineReader, ParseContext } from "../parse-context.ts";
import { recordMount, TREE } from "./mounts.ts";

/** What a row of `lsblk` shows of a device. */
interface LsblkRow {
  name: string;
  dev?: string;
  bytes?: number;
  ro?: string;
  type?: string;
  /** The device that it is drawn under. */
  parent?: string;
  mountPoint?: string;
}

const DISK_NAME =
  /^(?:(?:[svh]|xv)d[a-z]+\d*|nvme\d+n\d+(?:p\d+)?|(?:loop|zram|pmem|sr|nbd|ram|md|mmcblk)\d+(?:p\d+)?|dm-\d+)$/;
const DEFAULT_COLUMNS = ["NAME", "MAJ:MIN", "RM", "SIZE", "RO", "TYPE", "MOUNTPOINTS"];

function recordDisk({ name, dev, bytes, ro, type, parent, mountPoint }: LsblkRow, builder: CaptureBuilder): void {
  const size = bytes && Math.round(bytes / SECTOR_BYTES);
  // A volume on several disks is drawn under each.
  const earlier = commaList(builder.field(DISK, name, "slaves")?.toString());
  const slaves = parent && type !== "part" ? unique([...earlier, redactPath(parent)]).join(",") : undefined;
  if (bytes !== 0) builder.merge(DISK, name, { name: redactPath(name), dev, size, ro, type, slaves });
  if (mountPoint)
    recordMount({ at: mountPoint, source: `/dev/${name}`, options: ro === "1" ? ["ro"] : undefined }, builder);
}

function diskRows(columns: readonly string[]): LineReader {
  let above: (LsblkRow & { depth: number })[] = [];
  const read: LineReader = (text, context) => {
    const last = above.at(-1);
    // Each further mount point of a device has a line of its own.
    const more = last?.mountPoint && /^[│| ]*(\/\S*)$/.exec(text)?.[1];
    if (last && more) {
      recordDisk({ ...last, mountPoint: more }, context.builder);
      context.next = read;
      return true;
    }
    const [name = "", ...rest] = splitWords(text.replace(TREE, ""));
    const isChild = TREE.test(text);
    if (!(DISK_NAME.test(name) || (isChild && /^[\w.-]+$/.test(name))) || !rest.length) return false;
    // Empty cells shift the columns, so only those before the first that can be empty are read by position.
    const fixed = columns
      .slice(1)
      .findIndex((column) => !["KNAME", "MAJ:MIN", "RM", "SIZE", "RO", "TYPE"].includes(column));
    const at = (column: string): string | undefined => {
      const index = columns.indexOf(column) - 1;
      return fixed < 0 || index < fixed ? rest[index] : undefined;
    };
    const bytes = parseSize(
      at("SIZE") ?? (columns.includes("SIZE") ? rest.find((word) => /^[\d.,]+[BKMGT]$/.test(word)) : "") ?? "",
    );
    const ro = /^[01]$/.test(at("RO") ?? "") ? at("RO") : undefined;
    const dev = /^\d+:\d+$/.test(at("MAJ:MIN") ?? "") ? at("MAJ:MIN") : undefined;
    const type = /^(?:disk|part|crypt|lvm|loop|rom)$/.test(at("TYPE") ?? "") ? at("TYPE") : undefined;
    const mountPoint = rest.find((word) => word.startsWith("/"));
    const depth = isChild ? context.raw.indexOf(name) : -1;
    const parents = above.filter((row) => row.depth < depth);
    const row = { name, dev, bytes, ro, type, parent: parents.at(-1)?.name, mountPoint, depth };
    recordDisk(row, context.builder);
    above = [...parents, row];
    context.next = read;
    return true;
  };
  return read;
}

function askedColumns(context: ParseContext): string[] | undefined {
  const args = context.step("lsblk")?.args;
  if (!args) return undefined;
  const listed = args.find((arg) => /^NAME,/i.test(arg));
  return listed?.toUpperCase().split(",") ?? DEFAULT_COLUMNS;
}

/** A table of `lsblk`, recognised by its header, its command or its default row: `vda 254:0 0 20G 0 disk /` */
const lsblkTable: LineReader = (text, context) => {
  if (/^NAME(?: +[A-Z:%-]+)+$/.test(text) && /SIZE|FSTYPE|MOUNTPOINT/.test(text)) {
    context.next = diskRows(splitWords(text));
    return true;
  }
  const columns = /^\S+ +\d+:\d+ +[01] +\S+ +[01] +[a-z]+/.test(text) ? DEFAULT_COLUMNS : askedColumns(context);
  return columns !== undefined && diskRows(columns)(text, context);
};

export const PASTED_DISKS: Pasted = {
  lines: [lsblkTable],
  listings: [listedDevices(DISK, /^\/sys\/block$/, /^(?:[sv]d[a-z]+|nvme\d+n\d+|pmem\d+)$/)],
};
