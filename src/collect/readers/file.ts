import type { SourceSpec } from "../../catalogue/probes.ts";
import { storedLines } from "../../sources/stored-lines.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** `read: file`. Reads the first of the source's paths that can be read. */
export function readFile({ files, settings }: ReadContext, { id, paths }: SourceSpec): Lines {
  for (const path of paths) {
    const { status, value } = files.read(path, MAX_FILE_BYTES);
    if (value === undefined) continue;
    const lines = value.split("\n");
    // The last line may be cut before the part that would have marked it for redaction.
    if (status === "truncated") lines.pop();
    return storedLines(id, lines, settings.plan);
  }
  return undefined;
}
