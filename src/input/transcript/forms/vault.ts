import { SPECS } from "../../../catalogue/probes.ts";
import { commaList } from "../../../model/records.ts";
import { plainFolders, redactAuthor, redactRemote } from "../../../redact/vault.ts";
import { timelineTiers, VAULT } from "../../../sources/vault.ts";
import { isUnder, unique } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import type { Pasted } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

function vaultPath(path: string | undefined): string | undefined {
  return SPECS.vault.paths.find((likely) => path !== undefined && isUnder(path, likely));
}

function recordFolders(directory: string, names: readonly string[], builder: CaptureBuilder): void {
  const path = vaultPath(directory);
  const withEarlier = (field: "folders" | "tiers"): string[] =>
    unique([...commaList(builder.field(VAULT, "", field)?.toString()), ...names]);
  if (directory === path) builder.merge(VAULT, "", { path, folders: plainFolders(withEarlier("folders")) });
  if (directory === `${path}/timeline`) builder.merge(VAULT, "", { path, tiers: timelineTiers(withEarlier("tiers")) });
}

/** `Author: Ada <ada@example.com>` from `git log`, or `origin s3://bucket/notes (fetch)` from `git remote -v`. */
function gitReply({ args }: Step): LineReader {
  const path = vaultPath(args[args.indexOf("-C") + 1]);
  return (text, { builder }) => {
    const author = /^(?:Author: +)?([^<>:]{1,80}<[^<>]{1,80}>)$/.exec(text)?.[1];
    const remote = /^\S+\s+(\S*[:/]\S+)(?: \((?:fetch|push)\))?$/.exec(text)?.[1];
    if (path && author && args.includes("log") && !builder.field(VAULT, "", "author"))
      builder.merge(VAULT, "", { path, author: redactAuthor(author) });
    if (path && remote && args.includes("remote")) builder.merge(VAULT, "", { path, remote: redactRemote(remote) });
    return Boolean(author ?? remote) || /^(?:commit [0-9a-f]{7}|Date: )/.test(text);
  };
}

export const PASTED_VAULT: Pasted = { commands: { git: (step) => [gitReply(step)] }, listings: [recordFolders] };
