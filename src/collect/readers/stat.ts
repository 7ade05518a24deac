import type { Stats } from "node:fs";
import type { SourceSpec } from "../../catalogue/probes.ts";
import { formatRecord } from "../../model/records.ts";
import { redactPath } from "../../redact/values.ts";
import type { StatValues } from "../../sources/shared/file-facts.ts";
import { isLiteral } from "../../util/glob.ts";
import type { Files } from "../files.ts";
import { inHomes } from "../homes.ts";
import type { Lines, ReadContext } from "../read-context.ts";

/** The fields that a record stores about a file, with the path redacted. */
export function statValues(path: string, stats: Stats, files: Files): StatValues {
  return {
    path: redactPath(path),
    uid: stats.uid,
    mode: (stats.mode & 0o7777).toString(8),
    modified: Math.floor(stats.mtimeMs / 1000),
    readable: files.may(path, "read"),
    writable: files.may(path, "write"),
  };
}

/** Stats the paths that exist. Where several lead to the same inode, only the first is kept. */
export function statEach(paths: readonly string[], files: Files): [path: string, stats: Stats][] {
  const seen = new Map<string, [string, Stats]>();
  for (const path of paths) {
    const stats = files.stat(path).value;
    if (stats && !seen.has(`${stats.dev}:${stats.ino}`)) seen.set(`${stats.dev}:${stats.ino}`, [path, stats]);
  }
  return [...seen.values()];
}

/** Like `statEach`, for paths that may hold wildcards or start with `~`. */
export function statPaths(patterns: readonly string[], context: ReadContext): [path: string, stats: Stats][] {
  const { files } = context;
  const paths = patterns.flatMap((path) =>
    isLiteral(path) || path.startsWith("~") ? path : (files.expand(path).value ?? []),
  );
  return statEach(inHomes(paths, context), files);
}

/** `read: stat`. The owner, mode and age of each of the source's paths that exists. */
export function readStats(context: ReadContext, { paths }: SourceSpec): Lines {
  return statPaths(paths, context).map(([path, stats]) => formatRecord(statValues(path, stats, context.files)));
}
