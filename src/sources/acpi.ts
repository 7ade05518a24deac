import { parseAcpiHeader } from "../formats/acpi-header.ts";
import type { LoggedMachine } from "../formats/kernel-log.ts";
import { RecordType, type Sources, tableRecord } from "../model/records.ts";
import { compact, splitOnce, unique } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { catBlocks, lsBlock, type Show } from "./shared/shown.ts";

export interface AcpiFacts {
  acpiIds: string[];
  acpiDevices: { id: string; path?: string }[];
}

export const ACPI_TABLE = new RecordType("acpi-tables", { oem: "plain", table: "plain", creator: "plain" });
export const ACPI_DEVICE = tableRecord("acpi-devices", { name: "plain", path: "plain" });

export function acpiRecord(header: string): string {
  return ACPI_TABLE.format(parseAcpiHeader(header));
}

export function acpiFacts(sources: Sources, logged: LoggedMachine): AcpiFacts {
  const ids = sources.records(ACPI_TABLE).flatMap(({ oem, table, creator }) => [oem, table, creator]);
  return {
    acpiIds: unique(compact([...ids, ...logged.acpiIds])),
    acpiDevices: sources.records(ACPI_DEVICE).map(({ name = "", path }) => ({ id: splitOnce(name, ":")[0], path })),
  };
}

const showOem: Show = ({ sources }) => [
  {
    command: "head -c 16 /sys/firmware/acpi/tables/FACP | tail -c 6; echo",
    lines: compact(sources.records(ACPI_TABLE).map(({ oem }) => oem && oem.length <= 6 && oem)).slice(0, 1),
  },
];

const showDevices: Show = ({ sources, quoted }) => {
  const isQuoted = ({ name = "", path = "" }): boolean =>
    name.includes(":") && quoted.some((text) => name.startsWith(`${text}:`) || path === text);
  const devices = sources.records(ACPI_DEVICE).filter(isQuoted);
  return [
    ...catBlocks(devices.map(({ name, path }) => [`/sys/bus/acpi/devices/${name}/path`, path])),
    lsBlock(devices.map(({ name, path }) => (path ? undefined : `/sys/bus/acpi/devices/${name}`))),
  ];
};

export default {
  "acpi-tables": { records: [ACPI_TABLE], show: showOem },
  "acpi-devices": { records: [ACPI_DEVICE], show: showDevices },
} satisfies SourceModules;
