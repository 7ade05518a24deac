import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { ACPI_HEADER_BYTES } from "../../formats/acpi-header.ts";
import { acpiRecord } from "../../sources/acpi.ts";
import type { Lines, ReadContext } from "../read-context.ts";

/** The header of the first table that can be read. */
export function readAcpiTables({ files }: ReadContext, { paths }: SourceSpec): Lines {
  for (const path of paths) {
    const header = files.readAt(path, 0, ACPI_HEADER_BYTES).value;
    if (header) return [acpiRecord(header.toString("latin1"))];
  }
  return undefined;
}
