import { probes } from "../catalogue/probes.ts";
import { commaList, RecordType, type Sources } from "../model/records.ts";
import { CUT_MARK } from "../redact/values.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { isShellSafe, type Show } from "./shared/shown.ts";

/** A git repository of Markdown notes in which an agent keeps its memory. */
export interface Vault {
  path: string;
  notes?: number;
  links?: number;
  folders: string[];
  tiers: string[];
  author?: string;
  /** From the reflog, where the commit itself could not be read. */
  committer?: string;
  remote?: string;
  remoteKind?: string;
}

export const VAULT = new RecordType("vault", {
  path: "path",
  notes: "plain",
  links: "plain",
  folders: "file-names",
  tiers: "plain",
  author: "person",
  committer: "person",
  remote: "location",
});

const REMOTE_KINDS: [string, RegExp][] = [
  ["S3", /^s3(?:\+\w+)?:|[./]s3[.-][\w.-]{0,40}amazonaws\.com/],
  ["Google Cloud Storage", /^gs:/],
  ["HTTPS", /^https?:/],
  ["SSH", /^ssh:|^[^/]*@/],
  ["a local path", /^(?:file:|[./])/],
];

export function timelineTiers(folders: readonly string[]): string {
  return probes.collection.timelineTiers.filter((tier) => folders.includes(tier)).join(",");
}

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

/** With --git-dir, git also answers for a repository that another user owns. */
const showRemote: Show = ({ sources }) => {
  const { path, remote } = vaultFacts(sources) ?? {};
  const lines = [CUT_MARK, `${CUT_MARK} ${remote} (fetch)`, CUT_MARK];
  return [remote && isShellSafe(path) && { command: `git --git-dir ${path}/.git remote -v`, lines }];
};

export default { vault: { records: [VAULT], show: showRemote } } satisfies SourceModules;
