import { probes, type SourceSpec } from "../../catalogue/probes.ts";
import { TRUNCATED } from "../../model/outcome.ts";
import { redactPath } from "../../redact/values.ts";
import { plainFolders, redactAuthor, redactRemote } from "../../redact/vault.ts";
import { timelineTiers, VAULT } from "../../sources/vault.ts";
import { compact } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { inHomes } from "../homes.ts";
import { findKit } from "../kit/find-kit.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const WALK_LIMITS = { entries: 5000, depth: probes.collection.limits.vaultDepth, bytes: 16 * 1024 * 1024 };
const MAX_LISTED_NAMES = 200;
// [[Another note]]
const WIKI_LINK = /\[\[[^[\]\n]+\]\]/g;

interface Tally {
  notes: number;
  links: number;
  entries: number;
  bytes: number;
}

function isOverLimit(tally: Tally): boolean {
  return tally.entries > WALK_LIMITS.entries || tally.bytes > WALK_LIMITS.bytes;
}

function countNotes(directory: string, depth: number, files: Files, tally: Tally): Tally {
  for (const name of files.list(directory).value ?? []) {
    tally.entries++;
    if (isOverLimit(tally)) break;
    const path = `${directory}/${name}`;
    const stats = name.startsWith(".") ? undefined : files.stat(path, false).value;
    if (stats?.isDirectory() && depth < WALK_LIMITS.depth) countNotes(path, depth + 1, files, tally);
    if (!stats?.isFile() || !name.endsWith(".md")) continue;
    const text = files.read(path).value ?? "";
    tally.notes++;
    tally.bytes += text.length;
    tally.links += text.match(WIKI_LINK)?.length ?? 0;
  }
  return tally;
}

function foldersIn(directory: string, files: Files): string[] {
  const names = (files.list(directory).value ?? []).slice(0, MAX_LISTED_NAMES);
  return names.filter((name) => files.stat(`${directory}/${name}`, false).value?.isDirectory());
}

/** Describes the first git repository of Markdown notes: at --vault, where the agent keeps its memory, or at a usual path. */
export async function readVault(context: ReadContext, { paths }: SourceSpec): Promise<Lines> {
  const { files } = context;
  const { items } = await context
    .ignoring("any", "the `kit` source records what could not be followed")
    .shared(findKit);
  const memories = compact(items.map(({ kind, path }) => kind === "memory" && path));
  for (const path of [...memories, ...inHomes(paths, context)]) {
    if (!files.stat(`${path}/.git`).value) continue;
    const tally = countNotes(path, 1, files, { notes: 0, links: 0, entries: 0, bytes: 0 });
    if (isOverLimit(tally)) context.recordOutcome(TRUNCATED);
    if (!tally.notes) continue;
    // Most boxes have no vault, and need not load zlib.
    const { readRepository } = await import("../git.ts");
    const { author, remote } = readRepository(path, files);
    const record = VAULT.format({
      path: redactPath(path),
      notes: tally.notes,
      links: tally.links,
      folders: plainFolders(foldersIn(path, files)),
      tiers: timelineTiers(foldersIn(`${path}/timeline`, files)) || undefined,
      author: author && redactAuthor(author),
      remote: remote && redactRemote(remote),
    });
    return [record];
  }
  return undefined;
}
