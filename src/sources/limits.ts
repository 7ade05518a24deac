import { RecordType, type Sources } from "../model/records.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { catBlocks, type Show } from "./shared/shown.ts";

/** Resource limits. `memoryBytes`, `cpus` and `processes` are the control group's. One that is not set is left out. */
export interface Limits {
  memoryBytes?: number;
  cpus?: number;
  processes?: number;
  /** The number of CPUs in the process's affinity mask. */
  allowedCpus?: number;
  userProcesses?: number;
  openFiles?: number;
  addressSpaceBytes?: number;
  fileBytes?: number;
}

export const LIMIT = new RecordType("limits", { name: "plain", value: "plain", file: "path" });

export function limitFacts(sources: Sources): Limits {
  const records = sources.records(LIMIT);
  const limit = (wanted: keyof Limits): number | undefined =>
    toNumber(records.find(({ name }) => name === wanted)?.value);
  return {
    memoryBytes: limit("memoryBytes"),
    cpus: limit("cpus"),
    allowedCpus: limit("allowedCpus"),
    processes: limit("processes"),
    userProcesses: limit("userProcesses"),
    openFiles: limit("openFiles"),
    addressSpaceBytes: limit("addressSpaceBytes"),
    fileBytes: limit("fileBytes"),
  };
}

/** `cpus` is a quota divided by a period, so no file prints that value. */
const showLimits: Show = ({ sources }) =>
  catBlocks(
    sources.records(LIMIT).flatMap(({ name, value, file }) => (file && name !== "cpus" ? [[file, value]] : [])),
  );

export default { limits: { records: [LIMIT], show: showLimits } } satisfies SourceModules;
