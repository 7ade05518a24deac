import { closeSync, readSync } from "node:fs";
import { CUT } from "../capture/outcome.ts";
import type { Sources } from "../capture/sources.ts";
import type { Plan } from "../catalogue/plan.ts";
import type { Files } from "../collect/files.ts";
import type { ReadContext } from "../collect/read-context.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import { heldCapabilities } from "../formats/capabilities.ts";
import { type LogLine, parseKmsgRecord, parseLogLine } from "../formats/kernel-log.ts";
import { findValue } from "../formats/proc-status.ts";
import { probes } from "../generated/probes.ts";
import type { Exchange, LineReader } from "../input/transcript/exchange.ts";
import { redactText } from "../redact/text.ts";
import { errorCode } from "../util/errors.ts";
import { globAny } from "../util/glob.ts";
import { recordBootLine } from "./cmdline.ts";
import { recordVirtualization } from "./detect-virt.ts";
import { kernelBuild } from "./kernel-version.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { holdsAny, type Show, withCuts } from "./shared/shown.ts";

const MOST_RECORDS = 20_000;
const SAVED_LOG_BYTES = 16 * 1024 * 1024;
const RESTRICTION = "/proc/sys/kernel/dmesg_restrict";

/** The stored form of a kernel log line, if it is one of the known few. Any other could hold anything. */
export function keptLogLine({ seconds, message, isFromUserSpace }: LogLine, plan: Plan): string | undefined {
  const text = message.trim();
  if (isFromUserSpace || text.length > probes.collection.limits.logLineLength || !globAny(plan.logLines, text))
    return undefined;
  return `${seconds === undefined ? "" : `[${seconds.toFixed(6)}] `}${redactText(text)}`;
}

function readDevice(descriptor: number): LogLine[] {
  const buffer = Buffer.allocUnsafe(8192);
  const lines: LogLine[] = [];
  for (let reads = 0; reads < MOST_RECORDS; reads++) {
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

async function readLog(context: ReadContext, path: string): Promise<LogLine[] | undefined> {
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
  if (records.length === MOST_RECORDS) context.recordOutcome(CUT);
  if (records.length) return records;
  if (isRestricted(device)) return context.recordOutcome({ status: "denied" });
  const { value } = await context.run(["dmesg", "-r"]);
  return value?.exitCode ? context.recordOutcome({ status: "denied" }) : value?.lines.map(parseLogLine);
}

const reader: Reader = {
  reads: ({ paths }) => [...paths, RESTRICTION, "/proc/self/status", "or runs dmesg -r"],
  read: async (context, { paths: [path = ""] }) =>
    (await readLog(context, path))?.flatMap((line) => keptLogLine(line, context.settings.plan) ?? []),
  awk: () => awkCall("read_kernel_log"),
};

const STAMPED = /^(.{0,100}?)\[ {0,5}(\d{1,7}\.\d{3,9})\] ?(?:\[ *[TC]\d+\] ?)?(.*)/;
const JOURNAL =
  /^(?:[A-Z][a-z]{2} [ \d]?\d [\d:.]{8,15}|\d{4}-\d\d-\d\dT[\d:.,+Z-]{8,25}) (?:\S+ )?(?:kernel: |(?=\S+\[\d+\]: ))(.*)/;
/** `dmesg -T`, `dmesg -H` and a logger's bare tag. */
const DATED =
  /^(?:\[(?:[A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]?\d [\d:]{8} \d{4}|[A-Z][a-z]{2}[ \d]\d \d\d:\d\d| *\+\d+\.\d{6})\]|kernel:) (.*)/;

function asLogLine(text: string): LogLine | undefined {
  const [, prefix = "", seconds, message = ""] = STAMPED.exec(text) ?? [];
  // A logger's prefix has a date or a separator in it. A sentence that quotes a line is not the line.
  const isLoggerPrefix = /^[^A-Za-z]*$|\d\d:\d\d|^\S+ ?[:|] ?$|^(?:kern|user|daemon) *:/.test(prefix);
  // As `dmesg -r` and `dmesg -x` show the facility.
  const isFromUserSpace = parseLogLine(prefix).isFromUserSpace || /^(?:user|daemon) *:/.test(prefix);
  if (seconds && isLoggerPrefix)
    return { seconds: Number(seconds), message: message.replace(/^\S+ kernel: /, ""), isFromUserSpace };
  const unstamped = (JOURNAL.exec(text) ?? DATED.exec(text))?.[1];
  return unstamped === undefined ? parseKmsgRecord(text) : { message: unstamped };
}

function readMessage(line: LogLine, exchange: Exchange): boolean {
  const { draft } = exchange;
  const message = line.message
    .trim()
    // A stack trace repeats the DMI line under another name, and 32-bit Arm has a prefix for its model.
    .replace(/^Hardware name: (?=.*, BIOS)/, "DMI: ")
    .replace(/^OF: fdt: ?(?=Machine model: )/, "")
    // People often cut the firmware's version off.
    .replace(/^DMI: (?!No|.*(?:, BIOS|: ))[A-Z]\S* .*[^.]$/, "$&, BIOS ...");
  const commandLine = /^(?:Kernel c|C)ommand line: (.*)/.exec(message)?.[1];
  const virtualization = /^(?:systemd\[1\]: )?Detected virtualization '?([\w-]+)'?\.$/.exec(message)?.[1];
  const kept = keptLogLine({ ...line, message }, draft.plan);
  if (virtualization) recordVirtualization(virtualization, draft);
  else if (line.isFromUserSpace) return true;
  else if (commandLine !== undefined) recordBootLine(commandLine, exchange);
  else if (kept) draft.add("kernel-log", kept);
  else return message.startsWith("Linux version ") && kernelBuild(message, exchange);
  return true;
}

const stampedLog: LineReader = (text, exchange) => {
  const line = asLogLine(text);
  if (!line) return false;
  exchange.draft.touch("kernel-log");
  readMessage(line, exchange);
  return true;
};

/** Without a time stamp, only the kernel's exact words count: `Starting gVisor was easy` does not. */
const bareLog: LineReader = (text, exchange) => {
  const isExact =
    /^(?:DMI[: ]|Hardware name: |Detected virtualization \S+$|ACPI: |MPTABLE: |Machine model: \S+$|Hypervisor detected: \S+(?: \S+)?$|Starting gVisor\.\.\.$|(?:Kernel c|C)ommand line: \S*(?:=|$)|Booting para|virtio-mmio: |systemd\[1\]: |Run \/\S+ as)/;
  return (
    (isExact.test(text) || (exchange.step("dmesg") !== undefined && !exchange.mayHoldAnyWord)) &&
    readMessage({ message: text }, exchange)
  );
};

export function logLines(sources: Sources): LogLine[] {
  return sources.lines("kernel-log").map(parseLogLine);
}

const showLog: Show = ({ sources, quoted }) => {
  // dmesg pads its seconds to five places, and tr leaves one space of that.
  const lines = sources
    .lines("kernel-log")
    .map((line) => (line.startsWith("[") ? line.replace(/^\[(?=\d{1,4}\.)/, "[ ") : `... ${line}`));
  const isQuoted = holdsAny(quoted.length ? quoted : ["DMI not present"]);
  return [
    {
      command: "dmesg | tr -s ' '",
      lines: withCuts(lines, (line) => isQuoted(line) && lines.filter(isQuoted).indexOf(line) < 3, false),
    },
  ];
};

export default {
  "kernel-log": {
    show: showLog,
    reader,
    pasted: {
      lines: [stampedLog, bareLog],
      failure(text, status, draft) {
        if (/^(?:\S*\/)?dmesg: /.test(text) && status === "denied") draft.fail("kernel-log", status);
      },
    },
  },
} satisfies SourceModules;
