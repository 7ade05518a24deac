import type { SourceId } from "../../../catalogue/probes.ts";
import { storedLines } from "../../../sources/stored-lines.ts";
import { oneLineFile, type Pasted, type PastedBySource } from "../line-readers.ts";
import type { LabelReader, LineReader } from "../parse-context.ts";

function hashedId(id: SourceId, form: RegExp, hostnamectlLabel: string): Pasted {
  const label: LabelReader = (value, { builder }) => builder.set(id, storedLines(id, [value], builder.plan).join());
  return { file: oneLineFile(id, form), labels: { [hostnamectlLabel]: label } };
}

/** `Startup finished in 265ms (kernel) + 992ms (userspace) = 1.258s` */
const bootTimes: LineReader = (text, { builder }) => {
  const line =
    /^(?:Startup finished in [\w .()+=#]+|\S+\.target (?:reached after [\w .]+|was never reached\.?)$|Bootup is not yet finished)/.exec(
      text,
    )?.[0];
  if (line) builder.add("systemd-analyze", line.slice(0, 300));
  return line !== undefined;
};

function pastedAs(id: SourceId, verb: string): Pasted {
  const read: LineReader = (text, { builder }) => {
    const [line] = storedLines(id, [text], builder.plan);
    return line ? builder.add(id, line) : text.startsWith("The time ");
  };
  return { commands: { "systemd-analyze": ({ args }) => (args.includes(verb) ? [read] : []) } };
}

export const PASTED_BOOT: PastedBySource = {
  uptime: { file: oneLineFile("uptime", /^\d+\.\d+ \d+\.\d+$/) },
  "boot-id": hashedId("boot-id", /^[0-9a-f-]{36}$/, "Boot ID"),
  "machine-id": hashedId("machine-id", /^[0-9a-f]{32}$/, "Machine ID"),
  "systemd-analyze": { lines: [bootTimes] },
  "systemd-blame": pastedAs("systemd-blame", "blame"),
  "systemd-chain": pastedAs("systemd-chain", "critical-chain"),
};
