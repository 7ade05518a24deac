import type { Sources } from "../model/records.ts";
import { splitOnce } from "../util/text.ts";
import { parseSize } from "../util/units.ts";
import type { SourceModules } from "./shared/module.ts";
import { showStoredLines } from "./shared/shown.ts";

/** /proc/meminfo: `MemTotal: 8142336 kB` */
export function memoryBytes(sources: Sources): number | undefined {
  return parseSize(splitOnce(sources.first("memory") ?? "", ":")[1]?.trim() ?? "");
}

export default {
  hostname: { lines: "host", show: showStoredLines("hostname", "hostname") },
  "os-release": {
    lines: "label",
    show: ({ sources }) => [
      {
        command: "grep PRETTY_NAME /etc/os-release",
        lines: sources.lines("os-release").filter((line) => line.startsWith("PRETTY_NAME")),
      },
    ],
  },
  memory: { lines: "plain" },
} satisfies SourceModules;
