import type { Stats } from "node:fs";
import { effectiveUid } from "../../formats/proc-status.ts";
import { redactPath } from "../../redact/values.ts";
import { WRITABLE_FILE } from "../../sources/service-files.ts";
import { foldersAbove, toNumber, unique } from "../../util/text.ts";
import { TenantRights } from "../changeable.ts";
import type { Files } from "../files.ts";
import { readMountTable } from "../mounts.ts";
import { filesOfRoot } from "../programs/root-files.ts";
import { readRunningPrograms } from "../programs/running-programs.ts";
import { filesOf, isService, type ServiceFile, withinReach } from "../programs/service-files.ts";
import type { ReadContext } from "../read-context.ts";

const MAX_RECORDS = 200;
const WORLD_WRITABLE = 0o002;
const STICKY = 0o1000;

/** A missing file that root will run stands for the folder in which it could be made. */
function orItsFolder(file: ServiceFile, files: Files): ServiceFile {
  const isWanted = ["program", "library", "path"].includes(file.use);
  if (!isWanted || files.stat(file.path).status !== "absent") return file;
  const existing = foldersAbove(file.path).filter((folder) => files.stat(folder).value);
  return { path: existing.sort((a, b) => b.length - a.length)[0] ?? "/", use: "missing" };
}

/** The candidates that exist and the folders above them, each with its use. */
function withFoldersAbove(
  candidates: readonly ServiceFile[],
  files: Files,
  foldersByPath: Map<string, string[]>,
): [path: string, use: string][] {
  const uses = new Map<string, string>();
  for (const { path, use } of candidates.filter(({ path }) => files.stat(path).value)) {
    if ((uses.get(path) ?? "folder") === "folder") uses.set(path, use);
    const folders = foldersByPath.get(path) ?? unique([path, files.realPath(path) ?? path].flatMap(foldersAbove));
    foldersByPath.set(path, folders);
    for (const folder of folders) if (!uses.has(folder)) uses.set(folder, "folder");
  }
  return [...uses];
}

/** The files that root or a running service depends on and that the tenant could change. */
export async function readServiceFiles(context: ReadContext): Promise<string[]> {
  const uidOf = (pid: number | "self"): number | undefined =>
    toNumber(effectiveUid(context.files.read(`/proc/${pid}/status`).value ?? ""));
  const selfUid = uidOf("self");
  // Under --root the tenant's user is not known, so the rule for root applies.
  const isRoot = !context.isLive || selfUid === 0;
  const files = withinReach(context);
  const cache = new Map<string, Stats | undefined>();
  // Services may share thousands of library files.
  const foldersByPath = new Map<string, string[]>();
  const quiet = context.ignoring("any", "what it cannot settle counts as writable");
  const rights = new TenantRights(quiet, await quiet.shared(readMountTable));

  /** Whether the tenant could change a file, or add one to a folder. An answer that is not settled counts as yes. */
  function isWritable(path: string): boolean {
    const stats = files.stat(path).value;
    if (!stats?.isFile() && !stats?.isDirectory()) return false;
    if (selfUid && stats.uid === selfUid) return rights.can(path, "write") !== false;
    // Root can write nearly anything, so for root only a file that anyone can write is worth reporting.
    if (isRoot && !(stats.mode & WORLD_WRITABLE)) return false;
    return files.may(path, "write") !== "no";
  }

  function statsIfWritable(path: string): Stats | undefined {
    if (!cache.has(path)) cache.set(path, isWritable(path) ? files.stat(path).value : undefined);
    return cache.get(path);
  }

  /** In a sticky folder such as /tmp, only its owner can replace another user's file. */
  function isReplaceableIn(folder: string): boolean {
    const stats = statsIfWritable(folder);
    return stats !== undefined && (!(stats.mode & STICKY) || (!isRoot && stats.uid === selfUid));
  }

  /** A record for each writable path. Paths inside a writable folder are left out, since that folder covers them. */
  function recordsFor(candidates: readonly ServiceFile[]): string[] {
    return withFoldersAbove(candidates, files, foldersByPath).flatMap(([path, use]) => {
      const stats = statsIfWritable(path);
      if (!stats || foldersAbove(path).some(isReplaceableIn)) return [];
      // Anyone may add a file to a sticky folder, which matters only where new files are looked for.
      if (use === "folder" && !isReplaceableIn(path)) return [];
      const mode = (stats.mode & 0o7777).toString(8);
      return WRITABLE_FILE.format({ path: redactPath(path), use, uid: stats.uid, mode });
    });
  }

  const pidsByRecord = new Map<string, number[]>();
  for (const program of (await context.shared(readRunningPrograms)).filter(isService)) {
    const { pid, launcher } = program.process;
    // Changing a program that runs as our own user gains nothing, unless a service manager restarts it.
    if (uidOf(pid) === selfUid && !isRoot && !launcher) continue;
    for (const record of recordsFor(filesOf(program, context)))
      pidsByRecord.set(record, unique([...(pidsByRecord.get(record) ?? []), pid]));
  }
  const lines = [
    // Writing to one of these gives root whatever is running, so their records have no PIDs.
    ...recordsFor(filesOfRoot(context).map((file) => orItsFolder(file, files))),
    ...[...pidsByRecord].map(([record, pids]) => `${WRITABLE_FILE.format({ pids: pids.join(",") })} ${record}`),
  ];
  return context.truncate(lines, MAX_RECORDS);
}
