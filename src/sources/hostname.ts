import type { SourceModules } from "./shared/module.ts";
import { showStoredLines } from "./shared/shown.ts";

export default { hostname: { show: showStoredLines("hostname", "uname -n") } } satisfies SourceModules;
