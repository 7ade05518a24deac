import { RecordType, type Sources } from "../model/records.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

/** A program's name, version and dependencies, as its own files state them. */
export interface Identity {
  /** Of its file, or its entry script. Taken for a program that could be the operator or harness, or after --hash. */
  sha256?: string;
  /** For such a program that is interpreted: one digest of its script and all the files that it was seen to load. */
  code?: string;
  /** A digest of its size and a few samples of its content. It detects a replaced program, but not a forged one. */
  sample?: string;
  /** `npm`, `python`, `go` or `cargo`. */
  ecosystem?: string;
  package?: string;
  version?: string;
  toolchain?: string;
  /** The first few. `dependencyCount` is the total. */
  dependencies: { name: string; version?: string }[];
  dependencyCount?: number;
}

export const IDENTITY = new RecordType("identities", {
  program: "path",
  sha256: "plain",
  code: "plain",
  sample: "plain",
  ecosystem: "plain",
  package: "package",
  version: "label",
  toolchain: "plain",
  parts: "plain",
});
export const DEPENDENCY = new RecordType("identities", { of: "path", uses: "package", at: "label" });

/** By the path of the program. */
export function identityFacts(sources: Sources): Map<string | undefined, Identity> {
  const dependencies = sources.records(DEPENDENCY);
  const identities = new Map<string | undefined, Identity>();
  for (const fields of sources.records(IDENTITY)) {
    const { program, sha256, code, sample, ecosystem, version, toolchain, parts } = fields;
    identities.set(program, {
      sha256,
      code,
      sample,
      ecosystem,
      package: fields.package,
      version,
      toolchain,
      dependencyCount: toNumber(parts),
      dependencies: dependencies
        .filter(({ of }) => of === program)
        .map(({ uses = "?", at }) => ({ name: uses, version: at })),
    });
  }
  return identities;
}

export default { identities: { records: [IDENTITY, DEPENDENCY] } } satisfies SourceModules;
