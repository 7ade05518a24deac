import type { Plan } from "../../catalogue/plan.ts";
import type { SourceId } from "../../catalogue/probes.ts";
import type { NameKind } from "../../model/name-kinds.ts";
import type { RecordType } from "../../model/records.ts";
import type { Show } from "./shown.ts";

/** A source stores either records, whose fields say what names they hold, or plain lines that hold one kind of name. */
type Stored = { records: RecordType<string>[]; lines?: never } | { lines: NameKind; records?: never };

/** The code for one source. Its entry in probes/sources.yaml says what is read, and how. */
export type SourceModule = Stored & {
  /** For a `file` or `command` source: turns the raw lines into the redacted lines that are stored. */
  filter?: (lines: string[], plan: Plan) => string[];
  /** The console blocks that a report shows as evidence: commands, each with what it prints in this box. */
  show?: Show;
};

/** The default export of a file in src/sources/. The build finds these files, so there is no list to edit. */
export type SourceModules = { [Id in SourceId]?: SourceModule };
