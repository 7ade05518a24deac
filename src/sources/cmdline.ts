import { isComplete } from "../model/capture.ts";
import { CUT_MARK } from "../redact/values.ts";
import { redactBootLine } from "../redact/words.ts";
import type { SourceModules } from "./shared/module.ts";
import type { Show } from "./shared/shown.ts";

const showBootLine: Show = ({ sources, isExact }) => {
  const isWhole = isExact || isComplete(sources.get("cmdline"));
  const lines = sources.lines("cmdline").map((line) => (isWhole || line.includes(CUT_MARK) ? line : `... ${line} ...`));
  return [{ command: "cat /proc/cmdline", lines }];
};

export default {
  cmdline: { lines: "arguments", filter: (lines, plan) => [redactBootLine(lines.join(" "), plan)], show: showBootLine },
} satisfies SourceModules;
