import { RecordType, type Sources } from "../model/records.ts";
import { fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";
import { showQuotedFiles } from "./shared/shown.ts";

export interface SudoRule {
  path: string;
  /** `ALL`, or the first program that it allows. */
  command: string;
  needsPassword: boolean;
}

export const SUDO_RULE = new RecordType("sudo", { path: "path", command: "path", password: "plain" });
export const DEVICE = fileRecord("devices");

export function sudoFacts(sources: Sources): SudoRule[] {
  return sources
    .records(SUDO_RULE)
    .map(({ path = "?", command = "?", password }) => ({ path, command, needsPassword: password !== "no" }));
}

export const PLACE = fileRecord("places");

export default {
  sudo: { records: [SUDO_RULE] },
  devices: { records: [DEVICE], show: showQuotedFiles(DEVICE) },
  places: { records: [PLACE] },
  groups: { lines: "plain" },
} satisfies SourceModules;
