import { fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";

export const PLACE = fileRecord("places");

export default { places: { records: [PLACE] } } satisfies SourceModules;
