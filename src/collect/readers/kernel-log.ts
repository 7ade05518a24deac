import { closeSync, readSync } from "node:fs";
import type { SourceSpec } from "../../catalogue/probes.ts";
import { heldCapabilities } from "../../formats/capabilities.ts";
import { type LogLine, parseKmsgRecord, parseLogLine } from "../../formats/kernel-log.ts";
import { statusField } from "../../formats/proc-status.ts";
import { TRUNCATED } from "../../model/outcome.ts";
import { keptLogLine } from "../../sources/kernel-log.ts";
import { errorCode } from "../../util/errors.ts";
import type { Files } from "../files.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const MAX_RECORDS = 20_000;
const SAVED_LOG_BYTES = 16 * 1024 * 1024;

/** Each read of /dev/kmsg returns one record, such as `6,2,0,-;Hypervisor detected: KVM`. Closes the descriptor. */
function readKmsg(descriptor: number): LogLine[] {
  const buffer = Buffer.allocUnsafe(8192);
  const lines: LogLine[] = [];
  for (let reads = 0; reads < MAX_RECORDS; reads++) {
    try {
      const record = parseKmsgRecord(buffer.toString("latin1", 0, readSync(descriptor, buffer)));
      if (!record) break;
      lines.push(record);
    } catch (error) {
      // EPIPE means that the next record was overwritten, so reading can go on. EAGAIN means the end of the log.
      if (errorCode(error) !== "EPIPE") break;
    }
  }
  closeSync(descriptor);
  return lines;
}

function isRestricted(files: Files): boolean {
  if (files.read("/proc/sys/kernel/dmesg_restrict").value?.trim() !== "1") return false;
  return !heldCapabilities(statusField(files.read("/proc/self/status").value ?? "", "CapEff"))?.includes("CAP_SYSLOG");
}

/** A --root tree may hold a saved copy of the log, in the format of /dev/kmsg or of dmesg. */
function readSavedLog(context: ReadContext, path: string): LogLine[] | undefined {
  const { files } = context;
  if (!files.ignoring("absent", "a missing copy is recorded as skipped below").stat(path).value?.isFile())
    return context.recordOutcome({ status: "skipped", note: `the tree holds no copy of ${path}` });
  const lines = files.read(path, SAVED_LOG_BYTES).value?.split("\n");
  return lines?.map((line) => parseKmsgRecord(line) ?? parseLogLine(line));
}

async function readLiveLog(context: ReadContext, path: string, argv: string[]): Promise<LogLine[] | undefined> {
  const device = context.files.ignoring("any", "dmesg is tried next");
  const opened = device.open(path, "isCharacterDevice");
  const records = opened.value === undefined ? [] : readKmsg(opened.value);
  if (records.length === MAX_RECORDS) context.recordOutcome(TRUNCATED);
  if (records.length) return records;
  if (isRestricted(device)) return context.recordOutcome({ status: "denied" });
  const { value } = await context.run(argv);
  return value?.exitCode ? context.recordOutcome({ status: "denied" }) : value?.lines.map(parseLogLine);
}

export async function readKernelLog(context: ReadContext, { paths, argv = [] }: SourceSpec): Promise<Lines> {
  const [path = ""] = paths;
  const log = context.isLive ? await readLiveLog(context, path, argv) : readSavedLog(context, path);
  return log?.flatMap((line) => keptLogLine(line, context.settings.plan) ?? []);
}
