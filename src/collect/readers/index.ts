import type { CustomSourceId, SourceId } from "../../catalogue/generated/source-ids.ts";
import { SOURCE_IDS } from "../../catalogue/generated/source-ids.ts";
import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { SPECS } from "../../catalogue/generated/source-specs.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { readAcpiTables } from "./acpi.ts";
import { readCommand } from "./command.ts";
import { readCredentials } from "./credentials.ts";
import { readDiskSerials } from "./disks.ts";
import { readEnvironment } from "./environment.ts";
import { readFile } from "./file.ts";
import { readIdentities } from "./identities.ts";
import { readKernelLog } from "./kernel-log.ts";
import { readLaunchers } from "./launchers.ts";
import { readLimits } from "./limits.ts";
import { readMarkers } from "./markers.ts";
import { readNamespaces } from "./namespaces.ts";
import { readFileCapabilities, readSetId } from "./path-programs.ts";
import { readPlaces } from "./places.ts";
import { readProcesses } from "./processes.ts";
import { readProgramDisks } from "./program-disks.ts";
import { searchPrograms } from "./programs.ts";
import { readGroups, readSudo } from "./rights.ts";
import { readSecrets } from "./secrets.ts";
import { readOpenFiles } from "./service-files.ts";
import { readSocketFiles, readSockets, readUdp } from "./sockets.ts";
import { readStats } from "./stat.ts";
import { readTable } from "./table.ts";
import { readUser } from "./tenant.ts";
import { readTrustedFiles } from "./trust.ts";
import { readVault } from "./vault.ts";

type Reader = (context: ReadContext, spec: SourceSpec) => Lines | Promise<Lines>;

/** By the `read` key of probes/sources.yaml. */
const STANDARD_READERS = { file: readFile, table: readTable, command: readCommand, stat: readStats };

/** This does not compile while a source with `read: custom` is missing. */
const CUSTOM_READERS: Record<CustomSourceId, Reader> = {
  "acpi-tables": readAcpiTables,
  "kernel-log": readKernelLog,
  namespaces: readNamespaces,
  markers: readMarkers,
  user: readUser,
  processes: readProcesses,
  programs: searchPrograms,
  identities: readIdentities,
  launchers: readLaunchers,
  "program-disks": readProgramDisks,
  sockets: readSockets,
  udp: readUdp,
  environment: readEnvironment,
  groups: readGroups,
  sudo: readSudo,
  "set-id": readSetId,
  "file-capabilities": readFileCapabilities,
  "socket-files": readSocketFiles,
  "service-files": readOpenFiles,
  places: readPlaces,
  limits: readLimits,
  "disk-serials": readDiskSerials,
  trust: readTrustedFiles,
  vault: readVault,
  credentials: readCredentials,
  secrets: readSecrets,
};

/** The sources of a default scan. */
export const COLLECTED_IDS: SourceId[] = SOURCE_IDS.filter((id) => SPECS[id].read !== "none");

export function runReader(id: SourceId, context: ReadContext): Lines | Promise<Lines> {
  const spec = SPECS[id];
  if (spec.read === "none") return undefined;
  const read: Reader = spec.read === "custom" ? CUSTOM_READERS[id as CustomSourceId] : STANDARD_READERS[spec.read];
  return read(context, spec);
}
