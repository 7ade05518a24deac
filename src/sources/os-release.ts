import type { SourceModules } from "./shared/module.ts";

export default {
  "os-release": {
    show: ({ sources, isExact }) => [
      isExact && {
        command: "grep PRETTY_NAME /etc/os-release",
        lines: sources.lines("os-release").filter((line) => line.startsWith("PRETTY_NAME")),
      },
    ],
  },
} satisfies SourceModules;
