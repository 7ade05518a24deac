import type { SourceId } from "../../../catalogue/generated/source-ids.ts";
import { storedLines } from "../../../sources/stored-lines.ts";
import type { Pasted, PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

function pastedAs(id: SourceId, verb: string): Pasted {
  const read: LineReader = (text, { builder }) => {
    const [line] = storedLines(id, [text], builder.plan);
    return line ? builder.add(id, line) : text.startsWith("The time ");
  };
  return { commands: { "systemd-analyze": ({ args }) => (args.includes(verb) ? [read] : []) } };
}

export const UNIT_TIMES_FORMS: PastedBySource = {
  "systemd-blame": pastedAs("systemd-blame", "blame"),
  "systemd-chain": pastedAs("systemd-chain", "critical-chain"),
};
