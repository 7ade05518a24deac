import { probes } from "../catalogue/probes.ts";
import { commaList, RecordType, type Sources } from "../model/records.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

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

export default { vault: { records: [VAULT] } } satisfies SourceModules;
