import { parseMountinfoLine, type RawMount, unescapeOctal } from "../../../formats/mountinfo.ts";
import { MOUNT, redactMount } from "../../../sources/mounts.ts";
import { splitWords } from "../../../util/text.ts";
import { parseSize } from "../../../util/units.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import type { Pasted } from "../line-readers.ts";
import { type LineReader, type ParseContext, shaped } from "../parse-context.ts";

/** The branches that findmnt and lsblk draw before a name. */
export const TREE = /^[│├└─|` -]+/;
const MOUNT_LINES = [
  // /dev/vda on / type ext4 (rw,relatime)
  /^(?<source>\S+) on (?<at>\/\S*) type (?<type>\S+)(?: \((?<options>[^)]*)\)?)?$/,
  // C:\Program Files on /mnt/my files type 9p (ro,noatime)
  /^(?<source>\S.{0,200}?) on (?<at>\/.{0,300}?) type (?<type>\S+) \((?<options>r[wo]\b[^)]*)\)$/,
  // tmpfs on /proc/acpi
  /^(?<source>\w+fs) on (?<at>\/(?:proc|sys)\/\S*)$/,
  // /dev/vda / ext4 rw,relatime 0 0
  /^(?<source>\S+) (?<at>\/\S*) (?<type>\S+) (?<options>r[wo](?:,\S*)?)(?: \d \d)?$/,
];
/** `/etc/hosts /dev/vda[/containers/hosts] ext4 rw,relatime` */
const FINDMNT_ROW = /^(?<at>\/\S*) +(?<source>[^\s[]+)(?:\[(?<root>\S*)\])? +(?<type>\S+) +(?<options>r[wo](?:,\S*)?)$/;
const FINDMNT_HEADER = /^TARGET +SOURCE /;
const FILE_SYSTEM =
  /^(?:ext[234]|xfs|btrfs|zfs|overlay|tmpfs|devtmpfs|squashfs|erofs|9p|v9fs|virtiofs|vfat|nfs4?|fuse(?:\.\S+)?)$/;
const WHOLE_TABLES = ["/proc/self/mountinfo", "/proc/self/mounts", "/proc/mounts"];

export function recordMount(mount: RawMount, builder: CaptureBuilder, bytes?: number): true {
  // The key is the unredacted path, plus the id if two mounts share that path, so that different mounts are not merged.
  const earlierId = builder.field(MOUNT, mount.at, "id");
  const key = mount.id && earlierId && earlierId !== mount.id ? `${mount.at} ${mount.id}` : mount.at;
  return builder.merge(MOUNT, key, { ...redactMount(mount), size: bytes });
}

/** The first five columns of mountinfo: `23 1 254:0 / /` */
function parseCutMountinfoLine(line: string): RawMount | undefined {
  const [id, parent, device, root, at, more] = line.split(" ");
  return at?.startsWith("/") && !more ? { id, parent, device, root, at: unescapeOctal(at) } : undefined;
}

/** Parses a line of `mount`, /proc/mounts, `findmnt` or mountinfo. */
function parseMountLine(line: string): RawMount | undefined {
  for (const form of MOUNT_LINES) {
    const { source, at, type, options } = form.exec(line)?.groups ?? {};
    if (at) return { source, at: unescapeOctal(at), type, options: options?.split(",") };
  }
  const { at, source, root, type, options } = FINDMNT_ROW.exec(line.replace(TREE, ""))?.groups ?? {};
  if (at) return { at, source, root, type, options: options?.split(",") };
  return /^\d+ \d+ \d+:\d+ /.test(line) ? (parseMountinfoLine(line) ?? parseCutMountinfoLine(line)) : undefined;
}

const mountLine: LineReader = (text, context) => {
  const mount = parseMountLine(text);
  if (!mount) return FINDMNT_HEADER.test(text);
  if (context.isAboutAnotherProcess()) return true;
  recordMount(mount, context.builder);
  if (!mount.id) context.builder.moveToEnd(MOUNT, mount.at);
  const isWholeTable = context.isOnly("mount") || WHOLE_TABLES.some((path) => context.isOnly("cat", path));
  // People cut this table down without saying so, so it can count as complete only if it includes the root.
  if (isWholeTable && mount.at === "/") context.wholeTables.add("mounts");
  return true;
};

/** A row of `df`, whose columns vary: `/dev/vda 20G 3.1G 16G 17% /` */
function dfRow(text: string, context: ParseContext, unit: number | undefined = dfUnit(context)): boolean {
  const [header, blocks] = /^Filesystem\s.*?(?:Size|Inodes|(\w+)-blocks)/.exec(text) ?? [];
  const rowUnit = header?.endsWith("Inodes") ? 0 : header ? parseSize(blocks ?? "1K") : unit;
  const keepUnit = (): true => {
    context.next = (next) => dfRow(next, context, rowUnit);
    return true;
  };
  if (header) return keepUnit();
  if (!/(?:\d%|\d -)(?:\s|$)/.test(text.replace(/\s+/g, " "))) return false;
  const [source = "", ...rest] = splitWords(text);
  const at = rest.findLast((word) => word.startsWith("/"));
  const sizes = rest.filter((word) => parseSize(word) !== undefined);
  // A long source pushes the rest of its row onto the next line.
  const hasSource = parseSize(source) === undefined;
  if (!at || sizes.length < (hasSource ? 3 : 2) || rest.length > 9) return false;
  const type = rest.find((word) => FILE_SYSTEM.test(word)) ?? (FILE_SYSTEM.test(source) ? source : undefined);
  const bytes = unit ? parseSize(hasSource ? (sizes[0] ?? "") : source, unit) : undefined;
  recordMount({ source: hasSource ? source : undefined, at, type }, context.builder, bytes);
  return keepUnit();
}

/** Bytes per block when the header is missing. Zero if a flag may have changed it. */
function dfUnit(context: ParseContext): number {
  return context.step("df")?.args.some((arg) => /^-\w*[imB]|^--block/.test(arg)) ? 0 : 1024;
}

/** The two columns of mountinfo that show what is bound where. */
function boundReply({ args }: Step): LineReader[] {
  const read: LineReader = (text, { builder }) => {
    const [, root, at] = /^(\/\S*) (\/\S*)$/.exec(text) ?? [];
    return at !== undefined && recordMount({ root, at }, builder);
  };
  return args.includes("-f4,5") && args.includes("/proc/self/mountinfo") ? [shaped(read)] : [];
}

export const PASTED_MOUNTS: Pasted = { lines: [mountLine, dfRow], commands: { cut: boundReply } };
