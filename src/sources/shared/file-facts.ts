import type { SourceId } from "../../catalogue/probes.ts";
import { RecordType, type Sources, type ValuesOf, yesOrNo } from "../../model/records.ts";
import { toNumber } from "../../util/text.ts";

export interface FileFacts {
  path: string;
  uid?: number;
  /** In octal, such as `644`. */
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

const FIELDS = {
  path: "path",
  uid: "plain",
  mode: "plain",
  modified: "plain",
  readable: "plain",
  writable: "plain",
  lifetime: "plain",
  kinds: "plain",
} as const;
export type FileRecord = RecordType<keyof typeof FIELDS>;
export type StatValues = ValuesOf<FileRecord>;

/** The record of a source that stores files' metadata: `path=/dev/vda uid=0 mode=660 readable=no writable=no`. */
export function fileRecord(id: SourceId): FileRecord {
  return new RecordType(id, FIELDS);
}

export function fileFacts(sources: Sources, record: FileRecord, bootedAt?: number): FileFacts[] {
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
