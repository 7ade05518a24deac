import { posix } from "node:path";
import { probes } from "../catalogue/generated/probes.ts";
import { pathsInVariable } from "../formats/trust-variable.ts";
import { type FieldsOf, RecordType } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { globAny } from "../util/glob.ts";
import { toNumber, unique } from "../util/text.ts";
import type { Variable } from "./environment.ts";
import type { SourceModules } from "./shared/module.ts";

export interface Authority {
  path: string;
  subject?: string;
  /** Of the added certificates. The shell collector gives none. */
  digest?: string;
  /** The trust variables that name it. */
  variables: string[];
}

export const TRUSTED_FILE = new RecordType("trust", ["path", "added", "digest", "subject"]);

const { trustVariables, stockBundles } = probes.inference;

/** The trust variables that name a file. */
export function namedTrustFiles(environment: readonly Variable[]): Variable[] {
  return environment.filter(({ name, value }) => trustVariables.includes(name) && value?.startsWith("/"));
}

export function authorityFacts(sources: Sources, environment: readonly Variable[]): Authority[] {
  const named = namedTrustFiles(environment);
  const namesOf = (isMatch: (path: string) => boolean): string[] =>
    named.filter(({ name, value }) => pathsInVariable(name, value).some(isMatch)).map(({ name }) => name);
  const isStock = (path: string): boolean => globAny(stockBundles, path);
  // Where the files were not looked at, a variable that names an unusual one is the only sign.
  const files: FieldsOf<typeof TRUSTED_FILE>[] =
    sources.get("trust").status === "skipped"
      ? unique(named.flatMap(({ name, value }) => pathsInVariable(name, value))).flatMap((path) =>
          isStock(path) ? [] : { path },
        )
      : sources.records(TRUSTED_FILE);
  return files
    .filter(({ added }) => toNumber(added) !== 0)
    .map(({ path = "", subject, digest }) => {
      const own = namesOf((value) => value === path || value === posix.dirname(path));
      // A file that no variable names is in the system's store, and so in the stock bundle.
      return { path, subject, digest, variables: own.length ? own : namesOf(isStock) };
    });
}

export default { trust: { records: [TRUSTED_FILE] } } satisfies SourceModules;
