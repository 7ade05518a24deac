import { type CustomSourceId, SOURCE_IDS, type SourceId, type SourceSpec, SPECS } from "../../catalogue/probes.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { readCommand } from "./command.ts";
import { readCredentials } from "./credentials.ts";
import { readFile } from "./file.ts";
import { readIdentities } from "./identities.ts";
import { readKernelLog } from "./kernel-log.ts";
import { readAllowLists, readKit } from "./kit.ts";
import { readLandlock, withSettledWrites } from "./landlock.ts";
import { readLaunchers } from "./launchers.ts";
import { readLimits } from "./limits.ts";
import { readMasks, readOutsideSockets, readSandboxSettings } from "./local-sandbox.ts";
import { readNamedPaths } from "./named-paths.ts";
import { readFileCapabilities, readSetId } from "./path-programs.ts";
import { readPlaces } from "./places.ts";
import { readProcesses } from "./processes.ts";
import { readProgramDisks } from "./program-disks.ts";
import { readPrograms } from "./programs.ts";
import { readGroups, readSudo, readUser } from "./rights.ts";
import { readSecrets } from "./secrets.ts";
import { readServiceFiles } from "./service-files.ts";
import { readAcpiTables, readEnvironment, readMarkers, readNamespaces } from "./simple.ts";
import { readSocketFiles, readSockets, readUdp } from "./sockets.ts";
import { readSoftware } from "./software.ts";
import { readSpace } from "./space.ts";
import { readStats } from "./stat.ts";
import { readDiskSerials, readTable } from "./table.ts";
import { readTrust } from "./trust.ts";
import { readVault } from "./vault.ts";

/** Reads one source through `context`. `spec` is its entry in probes/sources.yaml. It must redact what it returns. */
type Reader = (context: ReadContext, spec: SourceSpec) => Lines | Promise<Lines>;

/** A source chooses one of these with its `read` key, and then needs no reader of its own. */
const STANDARD_READERS = { file: readFile, table: readTable, command: readCommand, stat: readStats };

/** The reader of each source with `read: custom`, named after its id. A missing entry is a compile error. */
const CUSTOM_READERS: Record<CustomSourceId, Reader> = {
  "acpi-tables": readAcpiTables,
  "kernel-log": readKernelLog,
  namespaces: readNamespaces,
  markers: readMarkers,
  user: readUser,
  processes: readProcesses,
  programs: readPrograms,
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
  "service-files": withSettledWrites(readServiceFiles),
  places: readPlaces,
  landlock: readLandlock,
  masks: readMasks,
  "outside-sockets": readOutsideSockets,
  "sandbox-settings": readSandboxSettings,
  "named-paths": readNamedPaths,
  limits: readLimits,
  "disk-serials": readDiskSerials,
  trust: readTrust,
  kit: readKit,
  "allow-lists": readAllowLists,
  software: readSoftware,
  space: readSpace,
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
