import type { SourceSpec } from "../../catalogue/probes.ts";
import { ACPI_HEADER_BYTES } from "../../formats/acpi-header.ts";
import { redactVariable } from "../../redact/words.ts";
import { acpiRecord } from "../../sources/acpi.ts";
import { compact } from "../../util/text.ts";
import { type Lines, NOT_UNDER_ROOT, type ReadContext } from "../read-context.ts";

/** The header of the first table that can be read. */
export function readAcpiTables({ files }: ReadContext, { paths }: SourceSpec): Lines {
  for (const path of paths) {
    const header = files.readAt(path, 0, ACPI_HEADER_BYTES).value;
    if (header) return [acpiRecord(header.toString("latin1"))];
  }
  return undefined;
}

export function readEnvironment(context: ReadContext): Lines {
  const { environment, settings } = context;
  if (!environment) return context.recordOutcome(NOT_UNDER_ROOT);
  const lines = Object.entries(environment).map(([name, value = ""]) => redactVariable(name, value, settings.plan));
  return compact(lines).sort();
}

/** Which of the paths that signatures look for exist. */
export function readMarkers({ files, settings }: ReadContext): Lines {
  return settings.plan.markers.filter((path) => files.stat(path).value);
}

export function readNamespaces({ files }: ReadContext, { paths }: SourceSpec): Lines {
  const links = paths.flatMap((path) => files.link(path).value ?? []);
  return links.length ? links : undefined;
}
