import { commaList, RecordType, type Sources } from "../model/records.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { statBlock } from "./shared/shown.ts";

/** A file or folder of a running program that the tenant can write. For root or under --root: that anyone can write. */
export interface OpenServiceFile {
  path: string;
  /**
   * `unit`, `configuration`, `library`, `helper`, `program`, or a folder: `path` is on root's PATH,
   * `missing` lacks a file that root would run, and `folder` lies above any of these.
   */
  use: string;
  /** The processes that rely on it. Empty for a file such as /etc/passwd, which leads to root whatever runs. */
  pids: number[];
  uid?: number;
  mode?: string;
}

export const WRITABLE_FILE = new RecordType("service-files", {
  pids: "plain",
  path: "path",
  use: "plain",
  uid: "plain",
  mode: "plain",
});

export function serviceFileFacts(sources: Sources): OpenServiceFile[] {
  return sources.records(WRITABLE_FILE).map(({ pids, path = "?", use = "?", uid, mode }) => ({
    path,
    use,
    pids: commaList(pids).map(Number),
    uid: toNumber(uid),
    mode,
  }));
}

export default {
  "service-files": { records: [WRITABLE_FILE], show: ({ sources }) => [statBlock(serviceFileFacts(sources))] },
} satisfies SourceModules;
