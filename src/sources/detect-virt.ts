import { RecordType } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { compact } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

export const DETECTED = new RecordType("detect-virt", ["vm", "container"]);

export function detectedNames(sources: Sources, kind: "vm" | "container"): string[] {
  return compact(sources.records(DETECTED).map((record) => record[kind]));
}

export default { "detect-virt": { records: [DETECTED] } } satisfies SourceModules;
