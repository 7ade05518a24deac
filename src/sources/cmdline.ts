import { redactBootLine } from "../redact/words.ts";
import type { SourceModules } from "./shared/module.ts";
import { showStoredLines } from "./shared/shown.ts";

export default {
  cmdline: {
    lines: "arguments",
    filter: (lines, plan) => [redactBootLine(lines.join(" "), plan)],
    show: showStoredLines("cmdline"),
  },
} satisfies SourceModules;
