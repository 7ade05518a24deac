import { type LogLine, parseKmsgRecord, parseLogLine } from "../../../formats/kernel-log.ts";
import { keptLogLine } from "../../../sources/kernel-log.ts";
import type { Pasted } from "../line-readers.ts";
import type { LineReader, ParseContext } from "../parse-context.ts";
import { recordBootLine } from "./cmdline.ts";
import { recordVirtualization } from "./hardware.ts";
import { kernelBuild } from "./system.ts";

/** `[    0.430112] message`, perhaps after a logger's prefix. */
const STAMPED = /^(.{0,100}?)\[ {0,5}(\d{1,7}\.\d{3,9})\] ?(?:\[ *[TC]\d+\] ?)?(.*)/;
/** `Jan  1 12:00:00 myhost kernel: message` */
const JOURNAL =
  /^(?:[A-Z][a-z]{2} [ \d]?\d [\d:.]{8,15}|\d{4}-\d\d-\d\dT[\d:.,+Z-]{8,25}) (?:\S+ )?(?:kernel: |(?=\S+\[\d+\]: ))(.*)/;
/** `dmesg -T`, `dmesg -H` and a logger's bare tag. */
const DATED =
  /^(?:\[(?:[A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]?\d [\d:]{8} \d{4}|[A-Z][a-z]{2}[ \d]\d \d\d:\d\d| *\+\d+\.\d{6})\]|kernel:) (.*)/;
const EXACT_MESSAGE =
  /^(?:DMI[: ]|Hardware name: |Detected virtualization \S+$|ACPI: |MPTABLE: |Machine model: \S+$|Hypervisor detected: \S+(?: \S+)?$|Starting gVisor\.\.\.$|(?:Kernel c|C)ommand line: \S*(?:=|$)|Booting para|virtio-mmio: |systemd\[1\]: |Run \/\S+ as)/;

function asLogLine(text: string): LogLine | undefined {
  const [, prefix = "", seconds, message = ""] = STAMPED.exec(text) ?? [];
  // A logger's prefix has a date or a separator in it. Any other prefix is prose that quotes a log line.
  const isLoggerPrefix = /^[^A-Za-z]*$|\d\d:\d\d|^\S+ ?[:|] ?$|^(?:kern|user|daemon) *:/.test(prefix);
  // As `dmesg -r` and `dmesg -x` show the facility.
  const isFromUserSpace = parseLogLine(prefix).isFromUserSpace || /^(?:user|daemon) *:/.test(prefix);
  if (seconds && isLoggerPrefix)
    return { seconds: Number(seconds), message: message.replace(/^\S+ kernel: /, ""), isFromUserSpace };
  const unstamped = (JOURNAL.exec(text) ?? DATED.exec(text))?.[1];
  return unstamped === undefined ? parseKmsgRecord(text) : { message: unstamped };
}

function readMessage(line: LogLine, context: ParseContext): boolean {
  const { builder } = context;
  const message = line.message
    .trim()
    // A stack trace repeats the DMI line under another name, and 32-bit Arm has a prefix for its model.
    .replace(/^Hardware name: (?=.*, BIOS)/, "DMI: ")
    .replace(/^OF: fdt: ?(?=Machine model: )/, "")
    // People often cut the firmware's version off.
    .replace(/^DMI: (?!No|.*(?:, BIOS|: ))[A-Z]\S* .*[^.]$/, "$&, BIOS ...");
  const commandLine = /^(?:Kernel c|C)ommand line: (.*)/.exec(message)?.[1];
  const virtualization = /^(?:systemd\[1\]: )?Detected virtualization '?([\w-]+)'?\.$/.exec(message)?.[1];
  const kept = keptLogLine({ ...line, message }, builder.plan);
  if (virtualization) recordVirtualization(virtualization, builder);
  else if (line.isFromUserSpace) return true;
  else if (commandLine !== undefined) recordBootLine(commandLine, context);
  else if (kept) builder.add("kernel-log", kept);
  else return message.startsWith("Linux version ") && kernelBuild(message, context);
  return true;
}

const stampedLog: LineReader = (text, context) => {
  const line = asLogLine(text);
  if (!line) return false;
  context.builder.touch("kernel-log");
  readMessage(line, context);
  return true;
};

/** Without a time stamp, only the kernel's exact words count: `Starting gVisor was easy` does not. */
const bareLog: LineReader = (text, context) => {
  const isFromDmesg = context.step("dmesg") !== undefined && !context.mayHoldAnyWord;
  return (EXACT_MESSAGE.test(text) || isFromDmesg) && readMessage({ message: text }, context);
};

export const PASTED_KERNEL_LOG: Pasted = {
  lines: [stampedLog, bareLog],
  failure(text, status, builder) {
    if (/^(?:\S*\/)?dmesg: /.test(text) && status === "denied") builder.fail("kernel-log", status);
  },
};
