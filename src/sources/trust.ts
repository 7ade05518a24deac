import { posix } from "node:path";
import { probes } from "../catalogue/probes.ts";
import { pathsInVariable } from "../formats/trust-variable.ts";
import { type FieldsOf, RecordType, type Sources } from "../model/records.ts";
import { globAny } from "../util/glob.ts";
import { toNumber, unique } from "../util/text.ts";
import type { Variable } from "./environment.ts";
import type { SourceModules } from "./shared/module.ts";

export interface Authority {
  path: string;
  subject?: string;
  /** A digest of the added certificates. The shell collector does not compute it. */
  digest?: string;
  /** The variables that point to it, such as SSL_CERT_FILE. */
  variables: string[];
}

export const TRUSTED_FILE = new RecordType("trust", {
  path: "path",
  added: "plain",
  digest: "plain",
  subject: "certificate",
});

const { trustVariables, stockBundles } = probes.inference;

/** The trust variables that name a file. */
export function namedTrustFiles(environment: readonly Variable[]): Variable[] {
  return environment.filter(({ name, value }) => trustVariables.includes(name) && value?.startsWith("/"));
}

export function authorityFacts(sources: Sources, environment: readonly Variable[]): Authority[] {
  const named = namedTrustFiles(environment);
  const variablesNaming = (isMatch: (path: string) => boolean): string[] =>
    named.filter(({ name, value }) => pathsInVariable(name, value).some(isMatch)).map(({ name }) => name);
  const isStock = (path: string): boolean => globAny(stockBundles, path);
  // If the files were not read, as in a transcript, the only sign is a variable that names a non-standard path.
  const namedPaths = unique(named.flatMap(({ name, value }) => pathsInVariable(name, value)));
  const files: FieldsOf<typeof TRUSTED_FILE>[] =
    sources.get("trust").status === "skipped"
      ? namedPaths.filter((path) => !isStock(path)).map((path) => ({ path }))
      : sources.records(TRUSTED_FILE);
  return files
    .filter(({ added }) => toNumber(added) !== 0)
    .map(({ path = "", subject, digest }) => {
      const direct = variablesNaming((value) => value === path || value === posix.dirname(path));
      // A file that no variable names is in the system's store, and so in the stock bundle.
      return { path, subject, digest, variables: direct.length ? direct : variablesNaming(isStock) };
    });
}

export default { trust: { records: [TRUSTED_FILE] } } satisfies SourceModules;
