import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { SERIAL } from "../../sources/disks.ts";
import { storedAttribute } from "../../sources/shared/attributes.ts";
import { baseName, splitOnce } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { readTable, tableEntries } from "./table.ts";

/** The read waits on the VMM with no deadline, so one child makes them all, and can be abandoned. */
export async function readDiskSerials(context: ReadContext, spec: SourceSpec): Promise<Lines> {
  if (!context.isLive) return readTable(context, spec);
  const entries = tableEntries(context, spec);
  if (!entries?.length) return entries;
  const { value } = await context.run([...(spec.argv ?? []), ...entries.map((entry) => `${entry}/serial`)]);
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
}
