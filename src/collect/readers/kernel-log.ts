import { closeSync, readSync } from "node:fs";
import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import { heldCapabilities } from "../../formats/capabilities.ts";
import type { LogLine } from "../../formats/kernel-log.ts";
import { parseKmsgRecord, parseLogLine } from "../../formats/kernel-log.ts";
import { findValue } from "../../formats/proc-status.ts";
import { CUT } from "../../model/outcome.ts";
import { keptLogLine } from "../../sources/kernel-log.ts";
import { errorCode } from "../../util/errors.ts";
import type { Files } from "../files.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const MAX_RECORDS = 20_000;
const SAVED_LOG_BYTES = 16 * 1024 * 1024;
const RESTRICTION = "/proc/sys/kernel/dmesg_restrict";

function readDevice(descriptor: number): LogLine[] {
  const buffer = Buffer.allocUnsafe(8192);
  const lines: LogLine[] = [];
  for (let reads = 0; reads < MAX_RECORDS; reads++) {
    try {
      const record = parseKmsgRecord(buffer.toString("latin1", 0, readSync(descriptor, buffer)));
      if (!record) break;
      lines.push(record);
    } catch (error) {
      // EPIPE means that the ring overwrote our place, and EAGAIN that we are at its end.
      if (errorCode(error) !== "EPIPE") break;
    }
  }
  closeSync(descriptor);
  return lines;
}

function isRestricted(files: Files): boolean {
  if (files.read(RESTRICTION).value?.trim() !== "1") return false;
  return !heldCapabilities(findValue(files.read("/proc/self/status").value ?? "", "CapEff"))?.includes("CAP_SYSLOG");
}

async function readLog(
  context: ReadContext,
  { paths: [path = ""], argv = [] }: SourceSpec,
): Promise<LogLine[] | undefined> {
  const { files } = context;
  if (!context.isLive) {
    // A tree may hold a saved copy, in the device's form or in dmesg's.
    if (!files.ignoring("absent", "a tree without a copy says nothing of the log").stat(path).value?.isFile())
      return context.recordOutcome({ status: "skipped", note: `the tree holds no copy of ${path}` });
    return files
      .read(path, SAVED_LOG_BYTES)
      .value?.split("\n")
      .map((line) => parseKmsgRecord(line) ?? parseLogLine(line));
  }
  const device = files.ignoring("any", "dmesg is tried next");
  const opened = device.open(path, "isCharacterDevice");
  const records = opened.value === undefined ? [] : readDevice(opened.value);
  if (records.length === MAX_RECORDS) context.recordOutcome(CUT);
  if (records.length) return records;
  if (isRestricted(device)) return context.recordOutcome({ status: "denied" });
  const { value } = await context.run(argv);
  return value?.exitCode ? context.recordOutcome({ status: "denied" }) : value?.lines.map(parseLogLine);
}

export async function readKernelLog(context: ReadContext, spec: SourceSpec): Promise<Lines> {
  return (await readLog(context, spec))?.flatMap((line) => keptLogLine(line, context.settings.plan) ?? []);
}
