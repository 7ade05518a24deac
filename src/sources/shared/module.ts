import type { Plan } from "../../catalogue/plan.ts";
import type { SourceId } from "../../catalogue/probes.ts";
import type { RecordType } from "../../model/records.ts";
import type { Show } from "./shown.ts";

/** The code for one source. Its entry in probes/sources.yaml says what is read, and how. */
export interface SourceModule {
  /** The kinds of record that it stores, for `probes` and `explain`. With none, its lines are plain text. */
  records?: RecordType<string>[];
  /** For a `file` or `command` source: turns the raw lines into the redacted lines that are stored. */
  filter?: (lines: string[], plan: Plan) => string[];
  /** The console blocks that a report shows as evidence: commands, each with what it prints in this box. */
  show?: Show;
}

/** The default export of a file in src/sources/. The build finds these files, so there is no list to edit. */
export type SourceModules = { [Id in SourceId]?: SourceModule };
