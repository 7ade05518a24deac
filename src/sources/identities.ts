import { RecordType } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

/** Who a program is, as its own files say. */
export interface Identity {
  /** Known only after --hash. */
  sha256?: string;
  /** A digest of its size and of a few pieces. It tells a replaced program, though not one forged to match. */
  sample?: string;
  /** `npm`, `python`, `go` or `cargo`. */
  ecosystem?: string;
  package?: string;
  version?: string;
  toolchain?: string;
  /** The first few, of `dependencyCount`. */
  dependencies: { name: string; version?: string }[];
  dependencyCount?: number;
}

export const IDENTITY = new RecordType("identities", [
  "program",
  "sha256",
  "sample",
  "ecosystem",
  "package",
  "version",
  "toolchain",
  "parts",
]);
export const DEPENDENCY = new RecordType("identities", ["of", "uses", "at"]);

/** By the path of the program. */
export function identityFacts(sources: Sources): Map<string | undefined, Identity> {
  const dependencies = sources.records(DEPENDENCY);
  return new Map(
    sources
      .records(IDENTITY)
      .map(({ program, sha256, sample, ecosystem, package: name, version, toolchain, parts }) => [
        program,
        {
          sha256,
          sample,
          ecosystem,
          package: name,
          version,
          toolchain,
          dependencyCount: toNumber(parts),
          dependencies: dependencies
            .filter(({ of }) => of === program)
            .map(({ uses = "?", at }) => ({ name: uses, version: at })),
        },
      ]),
  );
}

export default { identities: { records: [IDENTITY, DEPENDENCY] } } satisfies SourceModules;
