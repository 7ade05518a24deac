import { CUT } from "../capture/outcome.ts";
import { commaList, RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import type { SourceSpec } from "../catalogue/probes-schema.ts";
import type { Files } from "../collect/files.ts";
import { firstRemote, lastAuthor, repositoryOf } from "../collect/git.ts";
import type { ReadContext } from "../collect/read-context.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import type { Vault } from "../facts/types.ts";
import { probes } from "../generated/probes.ts";
import { SPECS } from "../generated/source-specs.ts";
import type { Step } from "../input/transcript/commands.ts";
import type { Draft } from "../input/transcript/draft.ts";
import type { LineReader } from "../input/transcript/exchange.ts";
import { redactPath } from "../redact/values.ts";
import { plainFolders, redactAuthor, redactRemote } from "../redact/vault.ts";
import { isUnder, toNumber, unique } from "../util/text.ts";
import { homeReads, inHomes } from "./shared/homes.ts";
import type { Reader, SourceModules } from "./shared/module.ts";

const VAULT = new RecordType("vault", ["path", "notes", "links", "folders", "tiers", "author", "committer", "remote"]);

const WALK_LIMITS = { entries: 5000, depth: probes.collection.limits.vaultDepth, bytes: 16 * 1024 * 1024 };

interface Tally {
  notes: number;
  links: number;
  entries: number;
  bytes: number;
}

function isSpent(tally: Tally): boolean {
  return tally.entries > WALK_LIMITS.entries || tally.bytes > WALK_LIMITS.bytes;
}

function countNotes(directory: string, depth: number, files: Files, tally: Tally): Tally {
  for (const name of files.list(directory).value ?? []) {
    tally.entries++;
    if (isSpent(tally)) break;
    const path = `${directory}/${name}`;
    const stats = name.startsWith(".") ? undefined : files.stat(path, false).value;
    if (stats?.isDirectory() && depth < WALK_LIMITS.depth) countNotes(path, depth + 1, files, tally);
    if (!stats?.isFile() || !name.endsWith(".md")) continue;
    const text = files.read(path).value ?? "";
    tally.notes++;
    tally.bytes += text.length;
    tally.links += text.match(/\[\[[^[\]\n]+\]\]/g)?.length ?? 0;
  }
  return tally;
}

function foldersIn(directory: string, files: Files): string[] {
  const names = (files.list(directory).value ?? []).slice(0, 200);
  return names.filter((name) => files.stat(`${directory}/${name}`, false).value?.isDirectory());
}

export function timelineTiers(folders: readonly string[]): string {
  return probes.collection.timelineTiers.filter((tier) => folders.includes(tier)).join(",");
}

/** The first git repository of Markdown in the likely places. */
function readVault(context: ReadContext, { paths }: SourceSpec): string[] | undefined {
  const { files } = context;
  for (const path of inHomes(paths, context)) {
    if (!files.stat(`${path}/.git`).value) continue;
    const tally = countNotes(path, 1, files, { notes: 0, links: 0, entries: 0, bytes: 0 });
    if (isSpent(tally)) context.recordOutcome(CUT);
    if (!tally.notes) continue;
    const repository = repositoryOf(path, files);
    const author = lastAuthor(repository, files);
    const remote = firstRemote(repository, files);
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

const reader: Reader = {
  reads: ({ paths }) => [
    ...paths.map((path) => `${path}/.git`),
    ...homeReads(paths),
    "where there is one: the repository that it is or names, and the folders and Markdown files beside it",
  ],
  read: readVault,
  awk: ({ paths }) => awkCall("read_vault", paths),
};

function vaultPath(path: string | undefined): string | undefined {
  return SPECS.vault.paths.find((likely) => path !== undefined && isUnder(path, likely));
}

function recordFolders(directory: string, names: readonly string[], draft: Draft): void {
  const path = vaultPath(directory);
  const withEarlier = (field: "folders" | "tiers"): string[] =>
    unique([...commaList(draft.field(VAULT, "", field)?.toString()), ...names]);
  if (directory === path) draft.merge(VAULT, "", { path, folders: plainFolders(withEarlier("folders")) });
  if (directory === `${path}/timeline`) draft.merge(VAULT, "", { path, tiers: timelineTiers(withEarlier("tiers")) });
}

function gitReply({ args }: Step): LineReader {
  const path = vaultPath(args[args.indexOf("-C") + 1]);
  return (text, { draft }) => {
    const author = /^(?:Author: +)?([^<>:]{1,80}<[^<>]{1,80}>)$/.exec(text)?.[1];
    const remote = /^\S+\s+(\S*[:/]\S+)(?: \((?:fetch|push)\))?$/.exec(text)?.[1];
    if (path && author && args.includes("log") && !draft.field(VAULT, "", "author"))
      draft.merge(VAULT, "", { path, author: redactAuthor(author) });
    if (path && remote && args.includes("remote")) draft.merge(VAULT, "", { path, remote: redactRemote(remote) });
    return Boolean(author ?? remote) || /^(?:commit [0-9a-f]{7}|Date: )/.test(text);
  };
}

const REMOTE_KINDS: [string, RegExp][] = [
  ["S3", /^s3(?:\+\w+)?:|[./]s3[.-][\w.-]{0,40}amazonaws\.com/],
  ["Google Cloud Storage", /^gs:/],
  ["HTTPS", /^https?:/],
  ["SSH", /^ssh:|^[^/]*@/],
  ["a local path", /^(?:file:|[./])/],
];

export function vaultFacts(sources: Sources): Vault | undefined {
  const [fields] = sources.records(VAULT);
  if (!fields?.path) return undefined;
  const { path, author, committer, remote } = fields;
  return {
    path,
    notes: toNumber(fields.notes),
    links: toNumber(fields.links),
    folders: commaList(fields.folders),
    tiers: commaList(fields.tiers),
    author,
    committer,
    remote,
    remoteKind: remote && (REMOTE_KINDS.find(([, pattern]) => pattern.test(remote))?.[0] ?? "another host"),
  };
}

export default {
  vault: {
    records: [VAULT],
    reader,
    pasted: { listing: recordFolders, commands: { git: (step) => [gitReply(step)] } },
  },
} satisfies SourceModules;
