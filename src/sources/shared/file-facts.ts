import type { SourceId } from "../../catalogue/generated/source-ids.ts";
import { RecordType, type ValuesOf, yesOrNo } from "../../model/records.ts";
import type { Sources } from "../../model/sources.ts";
import { toNumber } from "../../util/text.ts";

export interface FileFacts {
  path: string;
  uid?: number;
  mode?: string;
  /** Unix time. */
  modified?: number;
  isReadable?: boolean;
  isWritable?: boolean;
  isWrittenSinceBoot?: boolean;
  /** `short-lived`, `long-lived` or `unknown`. Known only after --inspect-credentials. */
  lifetime?: string;
  /** The kinds of secret in it, by name. Known only after --inspect-credentials. */
  kinds?: string[];
}

const FIELDS = ["path", "uid", "mode", "modified", "readable", "writable", "lifetime", "kinds"] as const;
type StatRecord = RecordType<(typeof FIELDS)[number]>;

export function fileRecord(id: SourceId): StatRecord {
  return new RecordType(id, FIELDS);
}

export type StatValues = ValuesOf<StatRecord>;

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
