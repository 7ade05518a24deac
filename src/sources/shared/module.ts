import type { RecordType } from "../../capture/records.ts";
import type { Plan } from "../../catalogue/plan.ts";
import type { SourceSpec } from "../../catalogue/probes-schema.ts";
import type { ReadContext } from "../../collect/read-context.ts";
import type { SourceId } from "../../generated/source-ids.ts";
import type { Step } from "../../input/transcript/commands.ts";
import type { Draft } from "../../input/transcript/draft.ts";
import type { Exchange, LineReader } from "../../input/transcript/exchange.ts";
import type { Show } from "./shown.ts";

/** How both collectors get a source. */
export interface Reader {
  /** All that it looks at or runs, for `guestscope probes`. */
  reads: (spec: SourceSpec, plan: Plan) => string[];
  /** The redacted lines, or undefined if the thing is not there. */
  read: (context: ReadContext, spec: SourceSpec) => string[] | undefined | Promise<string[] | undefined>;
  /** The awk statement that does the same in the shell collector. Without one, only a scan has the source. */
  awk?: (spec: SourceSpec, plan: Plan) => string;
  /** Its paths are plain files, which the shell collector fetches in one batch. */
  isBatched?: boolean;
}

/** Takes the value of a `Label: value` line, unless it has the wrong form. */
export type LabelReader = (value: string, exchange: Exchange) => boolean;

/** The forms in which a source shows in a transcript. */
export interface Pasted {
  /** Lines that nothing else prints, so they need no command before them. */
  lines?: LineReader[];
  /** Lines that other output could resemble. They are tried after every source's `lines`. */
  looseLines?: LineReader[];
  labels?: Record<string, LabelReader>;
  /** By program: readers for output that means nothing without its command. */
  commands?: Record<string, (step: Step, following: Step | undefined) => LineReader[]>;
  /** The reader for the contents of a file, if it is one of this source's. */
  file?: (path: string) => LineReader | undefined;
  /** Whether a command shows the source even when it prints nothing. */
  isAskedBy?: (step: Step) => boolean;
  /** Told the names that `ls` printed for a directory. */
  listing?: (directory: string, names: readonly string[], draft: Draft) => void;
  /** Told each line in which a program said that it could not read something. */
  failure?: (text: string, status: "absent" | "denied", draft: Draft) => void;
}

/** All that is known of a source, beside its entry in probes/sources.yaml. */
export interface SourceModule {
  /** The kinds of record in its lines. With none, its lines are plain text. */
  records?: RecordType<string>[];
  reader?: Reader;
  /** For a source with no reader: what `guestscope probes` says that it reads. */
  readsInstead?: string;
  pasted?: Pasted;
  /** Commands that a reader could type, each with what it prints in this box. */
  show?: Show;
}

/** What each file of src/sources/ exports by default. */
export type SourceModules = { [Id in SourceId]?: SourceModule };
