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
  /** The common name of the last root that was added to it. */
  subject?: string;
  /** The common names of all its added roots, in the file's order. Missing if the capture does not name them all. */
  subjects?: string[];
  /** A digest of the added certificates. The shell collector does not compute it. */
  digest?: string;
  /** The variables that point to it, such as SSL_CERT_FILE. */
  variables: string[];
}

/** A root in a bundle such as certifi's that is in no list of public roots, but lasts as long as a public one. */
export interface UnknownRoot {
  path: string;
  subject: string;
}

export const TRUSTED_FILE = new RecordType("trust", {
  path: "path",
  added: "plain",
  digest: "plain",
  subject: "certificate",
});

/** One follows a file's record for each of its added roots but the last, and for each unknown one. */
export const ROOT = new RecordType("trust", { alsoAdded: "certificate", unknown: "certificate" });

type StoredFile = FieldsOf<typeof TRUSTED_FILE> & { roots: FieldsOf<typeof ROOT>[] };

const { trustVariables, stockBundles } = probes.inference;

function storedFiles(sources: Sources): StoredFile[] {
  const files: StoredFile[] = [];
  for (const line of sources.lines("trust")) {
    const [file, root] = [TRUSTED_FILE.parse(line), ROOT.parse(line)];
    if (file) files.push({ ...file, roots: [] });
    else if (root) files.at(-1)?.roots.push(root);
  }
  return files;
}

function subjectsOf({ added, subject, roots }: StoredFile): string[] | undefined {
  const subjects = [...roots.flatMap(({ alsoAdded }) => alsoAdded ?? []), subject ?? ""];
  // The shell collector gives no count, and names a root only if it is the file's only one.
  const total = toNumber(added) ?? (subject ? 1 : undefined);
  return subjects.length === total ? subjects : undefined;
}

export function unknownRootFacts(sources: Sources): UnknownRoot[] {
  return storedFiles(sources).flatMap(({ path = "", roots }) =>
    roots.flatMap(({ unknown }) => (unknown === undefined ? [] : { path, subject: unknown })),
  );
}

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
  const files: StoredFile[] =
    sources.get("trust").status === "skipped"
      ? namedPaths.filter((path) => !isStock(path)).map((path) => ({ path, roots: [] }))
      : storedFiles(sources);
  return files
    .filter(({ added }) => toNumber(added) !== 0)
    .map((file) => {
      const { path = "", subject, digest } = file;
      const direct = variablesNaming((value) => value === path || value === posix.dirname(path));
      // A file that no variable names is in the system's store, and so in the stock bundle.
      return {
        path,
        subject,
        subjects: subjectsOf(file),
        digest,
        variables: direct.length ? direct : variablesNaming(isStock),
      };
    });
}

export default { trust: { records: [TRUSTED_FILE, ROOT] } } satisfies SourceModules;
