import { RecordType } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { shownFiles } from "./shared/shown.ts";

/** A limit that is not set is left out. */
export interface Limits {
  /** By our control group. */
  memoryBytes?: number;
  cpus?: number;
  processes?: number;
  /** By our own affinity and resource limits. */
  allowedCpus?: number;
  userProcesses?: number;
  openFiles?: number;
  addressSpaceBytes?: number;
  fileBytes?: number;
}

export const LIMIT = new RecordType("limits", ["name", "value", "file"]);

export function limitFacts(sources: Sources): Limits {
  const records = sources.records(LIMIT);
  const of = (wanted: keyof Limits): number | undefined => toNumber(records.find(({ name }) => name === wanted)?.value);
  return {
    memoryBytes: of("memoryBytes"),
    cpus: of("cpus"),
    allowedCpus: of("allowedCpus"),
    processes: of("processes"),
    userProcesses: of("userProcesses"),
    openFiles: of("openFiles"),
    addressSpaceBytes: of("addressSpaceBytes"),
    fileBytes: of("fileBytes"),
  };
}

export default {
  limits: {
    records: [LIMIT],
    // A CPU's share is worked out from two numbers, so its file does not print it.
    show: ({ sources }) => [
      shownFiles(
        sources.records(LIMIT).flatMap(({ name, value, file }) => (file && name !== "cpus" ? [[file, value]] : [])),
      ),
    ],
  },
} satisfies SourceModules;
