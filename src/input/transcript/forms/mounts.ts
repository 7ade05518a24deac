import type { RawMount } from "../../../formats/mountinfo.ts";
import { parseMountinfoLine, unescapeOctal } from "../../../formats/mountinfo.ts";
import { MOUNT, redactMount } from "../../../sources/mounts.ts";
import { splitWords } from "../../../util/text.ts";
import { parseSize } from "../../../util/units.ts";
import type { Step } from "../commands.ts";
import type { Draft } from "../draft.ts";
import type { Exchange, LineReader } from "../exchange.ts";
import { shaped } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";
import { TREE } from "../tree-branches.ts";

export function recordMount(mount: RawMount, draft: Draft, bytes?: number): void {
  // Two paths that are masked alike are still two mounts, and so are two ids on one point.
  const earlierId = draft.field(MOUNT, mount.at, "id");
  const key = mount.id && earlierId && earlierId !== mount.id ? `${mount.at} ${mount.id}` : mount.at;
  draft.merge(MOUNT, key, { ...redactMount(mount), size: bytes });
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
const mountLine: LineReader = (text, exchange) => {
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
  const isOurs = mount !== undefined && !exchange.isAboutAnother();
  if (isOurs) recordMount(mount, exchange.draft);
  if (isOurs && !mount.id) exchange.draft.moveToEnd(MOUNT, mount.at);
  // People cut this table down without saying so. One that lacks the root is surely cut.
  if (isOurs && mount.at === "/") {
    exchange.showsWholeTable("mounts", "mount");
    for (const path of WHOLE_TABLES) exchange.showsWholeTable("mounts", "cat", path);
  }
  return mount !== undefined || /^TARGET +SOURCE /.test(text);
};

/** A row of `df`, with whichever columns: a source, then sizes and a percentage, and a mount point somewhere. */
function dfRow(text: string, exchange: Exchange, unit: number | undefined = dfUnit(exchange)): boolean {
  const [header, blocks] = /^Filesystem\s.*?(?:Size|Inodes|(\w+)-blocks)/.exec(text) ?? [];
  const rowUnit = header?.endsWith("Inodes") ? 0 : header ? parseSize(blocks ?? "1K") : unit;
  const keepUnit = (): true => {
    exchange.next = (next) => dfRow(next, exchange, rowUnit);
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
  recordMount({ source: hasSource ? source : undefined, at, type }, exchange.draft, bytes);
  return keepUnit();
}

/** Without its header, only the plain command's unit is sure. Zero stands for one that is not known. */
function dfUnit(exchange: Exchange): number {
  return exchange.step("df")?.args.some((arg) => /^-\w*[imB]|^--block/.test(arg)) ? 0 : 1024;
}

/** The two columns of mountinfo that show what is bound where. */
function boundReply({ args }: Step): LineReader[] {
  const read: LineReader = (text, { draft }) => {
    const [, root, at] = /^(\/\S*) (\/\S*)$/.exec(text) ?? [];
    if (at) recordMount({ root, at }, draft);
    return at !== undefined;
  };
  return args.includes("-f4,5") && args.includes("/proc/self/mountinfo") ? [shaped(read)] : [];
}

export const MOUNTS_FORMS: PastedBySource = {
  mounts: { commands: { cut: boundReply }, lines: [mountLine, (text, exchange) => dfRow(text, exchange)] },
};
