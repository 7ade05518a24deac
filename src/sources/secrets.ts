import { RecordType, type Sources } from "../model/records.ts";
import type { SourceModules } from "./shared/module.ts";

/** A secret that was found with --inspect-credentials. */
export interface SecretInFile {
  path: string;
  /** The setting that holds it. */
  name?: string;
  kind?: string;
  lifetime?: string;
}

export const SECRET_IN_FILE = new RecordType("secrets", {
  path: "path",
  name: "variables",
  kind: "plain",
  lifetime: "plain",
});

export function secretFacts(sources: Sources): SecretInFile[] {
  return sources
    .records(SECRET_IN_FILE)
    .map(({ path = "?", name, kind, lifetime }) => ({ path, name, kind, lifetime }));
}

export default { secrets: { records: [SECRET_IN_FILE] } } satisfies SourceModules;
