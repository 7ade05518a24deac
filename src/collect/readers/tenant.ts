import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { effectiveUid } from "../../formats/proc-status.ts";
import { userRecord } from "../../sources/tenant.ts";
import type { Lines, ReadContext } from "../read-context.ts";

export function readUser(context: ReadContext, { paths: [passwd = ""] }: SourceSpec): Lines {
  const { files } = context;
  const status = files
    .ignoring("any", "a live scan knows its own uid, and a --root tree is recorded as skipped below")
    .read("/proc/self/status");
  const uid = effectiveUid(status.value ?? "") ?? context.uid;
  if (uid === undefined) return context.recordOutcome({ status: "skipped", note: "our uid is not known" });
  return [userRecord(String(uid), files.read(passwd).value?.split("\n") ?? [])];
}
