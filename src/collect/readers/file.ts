import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { storedLines } from "../../sources/stored-lines.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const FILE_BYTES = 4 * 1024 * 1024;

/** Reads the first of the source's paths that can be read. */
export function readFile({ files, settings }: ReadContext, { id, paths }: SourceSpec): Lines {
  for (const path of paths) {
    const { status, value } = files.read(path, FILE_BYTES);
    // Half a line could lack the part that marks it as a secret.
    const lines = value?.split("\n").slice(0, status === "truncated" ? -1 : undefined);
    if (lines) return storedLines(id, lines, settings.plan);
  }
  return undefined;
}
