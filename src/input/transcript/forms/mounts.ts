import { parseMountinfoLine, type RawMount, unescapeOctal } from "../../../formats/mountinfo.ts";
import { MOUNT, redactMount } from "../../../sources/mounts.ts";
import { splitWords } from "../../../util/text.ts";
import { parseSize } from "../../../util/units.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import type { PastedBySource } from "../line-readers.ts";
import { type LineReader, type ParseContext, shaped } from "../parse-context.ts";
import { TREE } from "../tree-branches.ts";

export function recordMount(mount: RawMount, builder: CaptureBuilder, bytes?: number): void {
  // Two paths that are masked alike are still two mounts, and so are two ids on one point.
  const earlierId = builder.field(MOUNT, mount.at, "id");
  const key = mount.id && earlierId && earlierId !== mount.id ? `${mount.at} ${mount.id}` : mount.at;
  builder.merge(MOUNT, key, { ...redactMount(mount), size: bytes });
}

const FILE_SYSTEM =
  /^(?:ext[234]|xfs|btrfs|zfs|overlay|tmpfs|devtmpfs|squashfs|erofs|9p|v9fs|virtiofs|vfat|nfs4?|fuse(?:\.\S+)?)$/;

const WHOLE_TABLES = ["/proc/self/mountinfo", "/proc/self/mounts", "/proc/mounts"];

/** The first five columns of mountinfo, which hold no source and no option. */
function cutMountinfo(text: string): RawMount | undefined {
  const [id, parent, device, root, at, more] = text.split(" ");
  return at?.startsWith("/") && !more ? { id, parent, device, root, at: unescapeOctal(at) } : undefined;
}

/** `mount`, /proc/mounts, mountinfo and `findmnt`. */
const mountLine: LineReader = (text, context) => {
  const [, source, at, type, options] =
    /^(\S+) on (\/\S*) type (\S+)(?: \(([^)]*)\)?)?$/.exec(text) ??
    /^(\S.{0,200}?) on (\/.{0,300}?) type (\S+) \((r[wo]\b[^)]*)\)$/.exec(text) ??
    /^(\w+fs) on (\/(?:proc|sys)\/\S*)$/.exec(text) ??
    /^(\S+) (\/\S*) (\S+) (r[wo](?:,\S*)?)(?: \d \d)?$/.exec(text) ??
    [];
  const found = /^(\/\S*) +([^\s[]+)(?:\[(\S*)\])? +(\S+) +(r[wo](?:,\S*)?)$/.exec(text.replace(TREE, ""));
  const mount =
    (at ? { source, at: unescapeOctal(at), type, options: options?.split(",") } : undefined) ??
    (found?.[1]
      ? { at: found[1], source: found[2], root: found[3], type: found[4], options: found[5]?.split(",") }
      : undefined) ??
    (/^\d+ \d+ \d+:\d+ /.test(text) ? (parseMountinfoLine(text) ?? cutMountinfo(text)) : undefined);
  const isOurs = mount !== undefined && !context.isAboutAnother();
  if (isOurs) recordMount(mount, context.builder);
  if (isOurs && !mount.id) context.builder.moveToEnd(MOUNT, mount.at);
  // People cut this table down without saying so. One that lacks the root is surely cut.
  if (isOurs && mount.at === "/") {
    context.showsWholeTable("mounts", "mount");
    for (const path of WHOLE_TABLES) context.showsWholeTable("mounts", "cat", path);
  }
  return mount !== undefined || /^TARGET +SOURCE /.test(text);
};

/** A row of `df`, with whichever columns: a source, then sizes and a percentage, and a mount point somewhere. */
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

/** Without its header, only the plain command's unit is sure. Zero stands for one that is not known. */
function dfUnit(context: ParseContext): number {
  return context.step("df")?.args.some((arg) => /^-\w*[imB]|^--block/.test(arg)) ? 0 : 1024;
}

/** The two columns of mountinfo that show what is bound where. */
function boundReply({ args }: Step): LineReader[] {
  const read: LineReader = (text, { builder }) => {
    const [, root, at] = /^(\/\S*) (\/\S*)$/.exec(text) ?? [];
    if (at) recordMount({ root, at }, builder);
    return at !== undefined;
  };
  return args.includes("-f4,5") && args.includes("/proc/self/mountinfo") ? [shaped(read)] : [];
}

export const MOUNTS_FORMS: PastedBySource = {
  mounts: { commands: { cut: boundReply }, lines: [mountLine, (text, context) => dfRow(text, context)] },
};
