import type { SourceSpec } from "../../catalogue/probes.ts";
import { ABSENT, type Outcome } from "../../model/outcome.ts";
import { formatRecord } from "../../model/records.ts";
import { SERIAL } from "../../sources/disks.ts";
import { storedAttribute } from "../../sources/shared/attributes.ts";
import { isKept } from "../../sources/stored-lines.ts";
import { globAny } from "../../util/glob.ts";
import { baseName, splitOnce, unique } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const ATTRIBUTE_BYTES = 4096;

/** `file` is a file in the entry's directory, `.` for the entry's link target, or `name/` for a folder's listing. */
function readAttribute(entry: string, file: string, { files }: ReadContext): Outcome<string> {
  if (file === ".") return files.ignoring("masked", "in a saved tree the entry may be a plain directory").link(entry);
  if (!file.endsWith("/")) return files.read(`${entry}/${file}`, ATTRIBUTE_BYTES);
  const { value } = files.list(`${entry}/${file}`);
  return value ? { status: "ok", value: value.join(",") } : ABSENT;
}

/** The directories that the source's paths match, such as /sys/block/vda. Undefined if no path could be expanded. */
function tableEntries({ files }: ReadContext, { paths, drop = [] }: SourceSpec): string[] | undefined {
  const found = paths.map((pattern) => files.expand(pattern).value);
  if (!found.some(Boolean)) return undefined;
  return found
    .flatMap((entries) => entries ?? [])
    .filter((entry) => !globAny(drop, `name=${baseName(entry)}`) && files.stat(entry).value?.isDirectory());
}

function readEntry(entry: string, context: ReadContext, spec: SourceSpec): string | undefined {
  let line = formatRecord({ name: baseName(entry) });
  for (const [key, { file, store }] of Object.entries(spec.attributes ?? {})) {
    const value = storedAttribute(store, readAttribute(entry, file, context).value ?? "");
    if (value) line += ` ${formatRecord({ [key]: value })}`;
    // This is checked after each attribute, so that the rest of a dropped entry is not read.
    if (globAny(spec.drop ?? [], `${line} `)) return undefined;
  }
  return isKept(spec, `${line} `) ? line : undefined;
}

/** `read: table`. A record for each directory of a sysfs class, with the attributes that the source lists. */
export function readTable(context: ReadContext, spec: SourceSpec): Lines {
  const entries = tableEntries(context, spec);
  return entries && unique(entries.flatMap((entry) => readEntry(entry, context, spec) ?? []));
}

/** Reading a serial waits for the VMM and can hang, so one grep process reads them all and can be killed. */
export async function readDiskSerials(context: ReadContext, spec: SourceSpec): Promise<Lines> {
  if (!context.isLive) return readTable(context, spec);
  const entries = tableEntries(context, spec);
  if (!entries?.length) return entries;
  const { value } = await context.run([...(spec.argv ?? []), ...entries.map((entry) => `${entry}/serial`)]);
  if (!value) return undefined;
  // /sys/block/vda/serial:rootfs
  const serials = new Map(value.lines.map((line) => splitOnce(line, "/serial:")));
  return entries.map((entry) => {
    const serial = storedAttribute("digest", serials.get(entry) ?? "") || undefined;
    return SERIAL.format({ name: baseName(entry), serial });
  });
}
