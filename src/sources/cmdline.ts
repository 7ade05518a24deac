import type { Plan } from "../catalogue/plan.ts";
import { type BootLine, parseBootLine } from "../formats/cmdline.ts";
import { isComplete } from "../model/outcome.ts";
import type { Sources } from "../model/sources.ts";
import { CUT_MARK } from "../redact/values.ts";
import { redactBootLine } from "../redact/words.ts";
import type { SourceModules } from "./shared/module.ts";

function redactedBootLine(lines: string[], plan: Plan): string[] {
  return [redactBootLine(lines.join(" "), plan)];
}

export function bootLineFacts(sources: Sources): BootLine {
  return parseBootLine(sources.lines("cmdline").join(" "));
}

export default {
  cmdline: {
    filter: redactedBootLine,
    show: ({ sources, isExact }) => [
      {
        command: "cat /proc/cmdline",
        lines: sources
          .lines("cmdline")
          .map((line) =>
            isExact || isComplete(sources.get("cmdline")) || line.includes(CUT_MARK) ? line : `... ${line} ...`,
          ),
      },
    ],
  },
} satisfies SourceModules;
