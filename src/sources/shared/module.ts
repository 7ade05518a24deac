import type { SourceId } from "../../catalogue/generated/source-ids.ts";
import type { Plan } from "../../catalogue/plan.ts";
import type { RecordType } from "../../model/records.ts";
import type { Show } from "./shown.ts";

/** What the code knows of a source, beside its entry in probes/sources.yaml. */
export interface SourceModule {
  /** The kinds of record that it stores, for `probes` and `explain`. With none, its lines are plain text. */
  records?: RecordType<string>[];
  /** For a `file` or `command` source: turns the raw lines into the redacted lines that are stored. */
  filter?: (lines: string[], plan: Plan) => string[];
  /** Commands that a reader could type, each with what it prints in this box. */
  show?: Show;
}

/** The default export of a file in src/sources/. The build gathers them, so a new one needs no list edited. */
export type SourceModules = { [Id in SourceId]?: SourceModule };
