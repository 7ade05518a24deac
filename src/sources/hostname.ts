import type { SourceModules } from "./shared/module.ts";
import { shownAs } from "./shared/shown.ts";

export default { hostname: { show: shownAs("hostname", "uname -n") } } satisfies SourceModules;
