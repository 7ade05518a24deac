import type { SourceId } from "../../../catalogue/probes.ts";
import { storedLines } from "../../../sources/stored-lines.ts";
import { compact, splitWords } from "../../../util/text.ts";
import { oneLineFile, type Pasted } from "../line-readers.ts";
import type { LabelReader, LineReader } from "../parse-context.ts";

function hashedId(id: SourceId): LabelReader {
  return (value, { builder }) => builder.set(id, storedLines(id, [value], builder.plan).join());
}

/** `Startup finished in 265ms (kernel) + 992ms (userspace) = 1.258s` */
const bootTimes: LineReader = (text, { builder }) => {
  const line =
    /^(?:Startup finished in [\w .()+=#]+|\S+\.target (?:reached after [\w .]+|was never reached\.?)$|Bootup is not yet finished)/.exec(
      text,
    )?.[0];
  return line !== undefined && builder.add("systemd-analyze", line.slice(0, 300));
};

/** A row of `systemd-analyze blame` or `critical-chain`, or the legend above the chain. */
function unitTimeRow(id: SourceId): LineReader {
  return (text, { builder }) => {
    const [line] = storedLines(id, [text], builder.plan);
    return line ? builder.add(id, line) : text.startsWith("The time ");
  };
}

/** `24: 1 0 IO-APIC 5-edge ACPI:Ged` */
const interruptRow: LineReader = (text, context) => {
  if (!/^\d+: +\d+ .*[A-Za-z]/.test(text) || !context.expects([], /^\/proc\/interrupts$/)) return false;
  const [line] = storedLines("interrupts", [text], context.builder.plan);
  // The key is the IRQ number, so a later count replaces an earlier one.
  return line ? context.builder.add("interrupts", line, splitWords(text)[0]) : context.steps.length > 0;
};

export const PASTED_BOOT: Pasted = {
  lines: [bootTimes],
  looseLines: [interruptRow],
  labels: { "Boot ID": hashedId("boot-id"), "Machine ID": hashedId("machine-id") },
  commands: {
    "systemd-analyze": ({ args }) =>
      compact([
        args.includes("blame") && unitTimeRow("systemd-blame"),
        args.includes("critical-chain") && unitTimeRow("systemd-chain"),
      ]),
  },
  files: [
    oneLineFile("uptime", /^\d+\.\d+ \d+\.\d+$/),
    oneLineFile("boot-id", /^[0-9a-f-]{36}$/),
    oneLineFile("machine-id", /^[0-9a-f]{32}$/),
  ],
};
