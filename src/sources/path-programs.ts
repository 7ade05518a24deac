import { commaList, RecordType, type Sources } from "../model/records.ts";
import { fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";
import { showQuotedFiles } from "./shared/shown.ts";

export interface CapableProgram {
  path: string;
  capabilities: string[];
}

export const SET_ID = fileRecord("set-id");
export const CAPABLE = new RecordType("file-capabilities", { path: "path", capabilities: "plain" });

export function capableProgramFacts(sources: Sources): CapableProgram[] {
  return sources
    .records(CAPABLE)
    .map(({ path = "?", capabilities }) => ({ path, capabilities: commaList(capabilities) }));
}

export default {
  "set-id": { records: [SET_ID], show: showQuotedFiles(SET_ID) },
  "file-capabilities": { records: [CAPABLE] },
} satisfies SourceModules;
