import type { SourceSpec } from "../../catalogue/probes.ts";
import { SERIAL } from "../../sources/disks.ts";
import { storedAttribute } from "../../sources/shared/attributes.ts";
import { baseName, splitOnce } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { readTable, tableEntries } from "./table.ts";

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
