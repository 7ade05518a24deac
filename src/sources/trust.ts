import { posix } from "node:path";
import { CUT } from "../capture/outcome.ts";
import { type FieldsOf, RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import type { ReadContext } from "../collect/read-context.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import type { Authority, Variable } from "../facts/types.ts";
import { commonName } from "../formats/distinguished-name.ts";
import { pathsInVariable } from "../formats/trust-variable.ts";
import { probes } from "../generated/probes.ts";
import { redactPath } from "../redact/values.ts";
import { digest } from "../util/digest.ts";
import { globAny, isLiteral } from "../util/glob.ts";
import { toNumber, unique } from "../util/text.ts";
import type { Reader, SourceModules } from "./shared/module.ts";

const TRUSTED_FILE = new RecordType("trust", ["path", "added", "digest", "subject"]);

const { trustVariables, stockBundles } = probes.inference;
const { shippedRoots, rootManifests } = probes.collection;
const systemBundles = stockBundles.filter(isLiteral);

/** Certificate files that were added to the box's store, or that a trust variable names. */
async function readTrustedFiles(context: ReadContext): Promise<string[]> {
  const { trustFiles: most } = probes.collection.limits;
  const { findAddedRoots } = await import("../collect/added-roots.ts");
  const { decodeCertificate } = await import("../collect/certificates.ts");
  const found = await findAddedRoots(context);
  if (found.length > most) context.recordOutcome(CUT);
  return found.slice(0, most).map(({ path, added }) => {
    return TRUSTED_FILE.format({
      path: redactPath(path),
      added: added?.length,
      digest: added?.length ? digest(added.join()) : undefined,
      // A private root is appended to a bundle, so it is the last.
      subject: commonName(decodeCertificate(added?.at(-1) ?? "")?.subject) || undefined,
    });
  });
}

const reader: Reader = {
  reads: ({ paths }) => [
    ...paths,
    `the files and folders named by ${trustVariables.join(", ")}`,
    ...systemBundles,
    ...shippedRoots,
    ...rootManifests,
  ],
  read: readTrustedFiles,
  awk: ({ paths }) => awkCall("read_trust", paths, systemBundles, shippedRoots, rootManifests),
};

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

export default { trust: { records: [TRUSTED_FILE], reader } } satisfies SourceModules;
