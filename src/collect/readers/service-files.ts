import type { Stats } from "node:fs";
import { probes } from "../../catalogue/generated/probes.ts";
import { effectiveUid } from "../../formats/proc-status.ts";
import { CUT } from "../../model/outcome.ts";
import { redactPath } from "../../redact/values.ts";
import { OPEN_FILE } from "../../sources/service-files.ts";
import { foldersAbove, toNumber, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { readRunningPrograms } from "../programs/running-programs.ts";
import type { ServiceFile } from "../programs/service-files.ts";
import { filesOf, isService, usedAs, withinReach } from "../programs/service-files.ts";
import type { ReadContext } from "../read-context.ts";

const MAX_KEPT = 200;
const [ANYONE_WRITES, STICKY] = [0o002, 0o1000];

/** Tells which of some files and their folders the tenant could change, and remembers its answer for each path. */
class WritablePaths {
  private readonly answers = new Map<string, Stats | undefined>();

  constructor(
    private readonly files: Files,
    private readonly ownUid: number | undefined,
    private readonly isRoot: boolean,
  ) {}

  /** The stored record of each. A writable folder stands for all that lies in it. */
  among(candidates: readonly ServiceFile[]): string[] {
    const uses = new Map<string, string>();
    for (const { path, use } of candidates.filter(({ path }) => this.files.stat(path).value)) {
      if (!uses.has(path)) uses.set(path, use);
      for (const folder of [path, this.files.followed(path) ?? path].flatMap(foldersAbove))
        uses.set(folder, uses.get(folder) ?? "folder");
    }
    return [...uses].flatMap(([path, use]) => {
      const stats = this.statsIfWritable(path);
      if (!stats || foldersAbove(path).some((folder) => this.statsIfWritable(folder))) return [];
      return OPEN_FILE.format({ path: redactPath(path), use, uid: stats.uid, mode: (stats.mode & 0o7777).toString(8) });
    });
  }

  private statsIfWritable(path: string): Stats | undefined {
    if (!this.answers.has(path)) {
      const stats = this.files.stat(path).value;
      this.answers.set(path, stats && this.isWritable(path, stats) ? stats : undefined);
    }
    return this.answers.get(path);
  }

  private isWritable(path: string, stats: Stats): boolean {
    // In a sticky folder such as /tmp, nobody can replace another user's file.
    if (!stats.isFile() && (!stats.isDirectory() || stats.mode & STICKY)) return false;
    // What we own is one chmod away.
    if (this.ownUid && stats.uid === this.ownUid) return true;
    // Root can write nearly anything, so for root only a file that anyone can write is worth reporting.
    if (this.isRoot && !(stats.mode & ANYONE_WRITES)) return false;
    return this.files.may(path, "write") !== "no";
  }
}

export async function readOpenFiles(context: ReadContext): Promise<string[]> {
  const uidOf = (pid: number | "self"): number | undefined =>
    toNumber(effectiveUid(context.files.read(`/proc/${pid}/status`).value ?? ""));
  const ownUid = uidOf("self");
  // A tree does not say who its tenant is, so it is judged as for root.
  const isRoot = !context.isLive || ownUid === 0;
  const writable = new WritablePaths(withinReach(context), ownUid, isRoot);

  const pidsByRecord = new Map<string, number[]>();
  for (const program of (await context.shared(readRunningPrograms)).filter(isService)) {
    const { pid, launcher } = program.process;
    // Whoever runs a program as themselves gains nothing by changing it, unless the platform starts it again.
    if (uidOf(pid) === ownUid && !isRoot && !launcher) continue;
    for (const record of writable.among(filesOf(program, context)))
      pidsByRecord.set(record, unique([...(pidsByRecord.get(record) ?? []), pid]));
  }
  const lines = [
    // These lead to root whatever runs, so they belong to no process.
    ...writable.among(usedAs("configuration", probes.access.rootFiles)),
    ...[...pidsByRecord].map(([record, pids]) => `${OPEN_FILE.format({ pids: pids.join(",") })} ${record}`),
  ];
  if (lines.length > MAX_KEPT) context.recordOutcome(CUT);
  return lines.slice(0, MAX_KEPT);
}
