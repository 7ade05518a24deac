import type { SourceModules } from "./shared/module.ts";
import { showStoredLines } from "./shared/shown.ts";

export default {
  "container-name": {
    show: showStoredLines(
      "container-name",
      "cat /run/host/container-manager /run/systemd/container 2>/dev/null | head -1",
    ),
  },
} satisfies SourceModules;
