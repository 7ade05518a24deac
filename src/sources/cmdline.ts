import type { Plan } from "../catalogue/plan.ts";
import { type BootLine, parseBootLine } from "../formats/cmdline.ts";
import { isComplete } from "../model/capture.ts";
import type { Sources } from "../model/records.ts";
import { CUT_MARK } from "../redact/values.ts";
import { redactBootLine } from "../redact/words.ts";
import type { SourceModules } from "./shared/module.ts";
import type { Show } from "./shared/shown.ts";

function redactedBootLine(lines: string[], plan: Plan): string[] {
  return [redactBootLine(lines.join(" "), plan)];
}

export function bootLineFacts(sources: Sources): BootLine {
  return parseBootLine(sources.lines("cmdline").join(" "));
}

const showBootLine: Show = ({ sources, isExact }) => {
  const isWhole = isExact || isComplete(sources.get("cmdline"));
  const lines = sources.lines("cmdline").map((line) => (isWhole || line.includes(CUT_MARK) ? line : `... ${line} ...`));
  return [{ command: "cat /proc/cmdline", lines }];
};

export default { cmdline: { filter: redactedBootLine, show: showBootLine } } satisfies SourceModules;
