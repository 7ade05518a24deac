import { probes } from "../catalogue/generated/probes.ts";
import type { Plan } from "../catalogue/plan.ts";
import { type LogLine, parseLogLine } from "../formats/kernel-log.ts";
import type { Sources } from "../model/sources.ts";
import { redactText } from "../redact/text.ts";
import { globAny } from "../util/glob.ts";
import type { SourceModules } from "./shared/module.ts";
import { holdsAny, type Show, withCuts } from "./shared/shown.ts";

/** The stored form of a kernel log line, if it is one of the known few. Any other could hold anything. */
export function keptLogLine({ seconds, message, isFromUserSpace }: LogLine, plan: Plan): string | undefined {
  const text = message.trim();
  if (isFromUserSpace || text.length > probes.collection.limits.logLineLength || !globAny(plan.logLines, text))
    return undefined;
  return `${seconds === undefined ? "" : `[${seconds.toFixed(6)}] `}${redactText(text)}`;
}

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

export default { "kernel-log": { show: showLog } } satisfies SourceModules;
