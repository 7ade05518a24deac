import type { Stats } from "node:fs";
import { RecordType, type ValuesOf, yesOrNo } from "../../capture/records.ts";
import type { Sources } from "../../capture/sources.ts";
import type { Plan } from "../../catalogue/plan.ts";
import type { SourceSpec } from "../../catalogue/probes-schema.ts";
import type { Files } from "../../collect/files.ts";
import type { ReadContext } from "../../collect/read-context.ts";
import { awkCall } from "../../collect/shell/awk-text.ts";
import type { FileFacts } from "../../facts/types.ts";
import type { SourceId } from "../../generated/source-ids.ts";
import { redactPath } from "../../redact/values.ts";
import { isLiteral } from "../../util/glob.ts";
import { toNumber } from "../../util/text.ts";
import { homeReads, inHomes } from "./homes.ts";
import type { Reader } from "./module.ts";

const FIELDS = ["path", "uid", "mode", "modified", "readable", "writable", "lifetime", "kinds"] as const;
type StatRecord = RecordType<(typeof FIELDS)[number]>;

export function statRecord(id: SourceId): StatRecord {
  return new RecordType(id, FIELDS);
}

type StatValues = ValuesOf<StatRecord>;

interface StatOptions {
  pathsOf?: (spec: SourceSpec, plan: Plan) => string[];
  /** What is said of a file's contents. */
  inspect?: (path: string, context: ReadContext) => StatValues;
}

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

/** The paths that exist, each file once however many lead to it. */
export function statEach(paths: readonly string[], files: Files): [path: string, stats: Stats][] {
  const seen = new Map<string, [string, Stats]>();
  for (const path of paths) {
    const stats = files.stat(path).value;
    if (stats && !seen.has(`${stats.dev}:${stats.ino}`)) seen.set(`${stats.dev}:${stats.ino}`, [path, stats]);
  }
  return [...seen.values()];
}

/** The owner, mode and age of each path that exists. */
export function statReader(record: StatRecord, { pathsOf = ({ paths }) => paths, inspect }: StatOptions = {}): Reader {
  return {
    reads: (spec, plan) => [...pathsOf(spec, plan), ...homeReads(pathsOf(spec, plan))],
    read(context, spec) {
      const { files } = context;
      const patterns = pathsOf(spec, context.settings.plan).flatMap((path) =>
        isLiteral(path) || path.startsWith("~") ? path : (files.expand(path).value ?? []),
      );
      return statEach(inHomes(patterns, context), files).map(([path, stats]) =>
        record.format({ ...statValues(path, stats, files), ...inspect?.(path, context) }),
      );
    },
    awk: (spec, plan) => awkCall("read_stats", pathsOf(spec, plan)),
  };
}

export function fileFacts(sources: Sources, record: StatRecord, bootedAt?: number): FileFacts[] {
  return sources.records(record).map(({ path = "?", uid, mode, modified, readable, writable, lifetime, kinds }) => ({
    path,
    uid: toNumber(uid),
    mode,
    modified: toNumber(modified),
    isReadable: yesOrNo(readable),
    isWritable: yesOrNo(writable),
    isWrittenSinceBoot: modified && bootedAt ? Number(modified) >= bootedAt : undefined,
    lifetime,
    kinds: kinds?.split(","),
  }));
}
