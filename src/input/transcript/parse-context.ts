import type { SourceId } from "../../catalogue/probes.ts";
import { printsAnything } from "./attribution.ts";
import type { CaptureBuilder } from "./capture-builder.ts";
import type { Step } from "./commands.ts";

/** Records a line if it recognises it, and returns whether it did. */
export type LineReader = (text: string, context: ParseContext) => boolean;

/** A reader that waits for the output of one command, or for the contents of the file at `path`. */
export type Reply = LineReader & {
  path?: string;
  /** Its lines have a shape that no other command's have. */
  isShaped?: boolean;
  /** It takes one line, so after an unrecognised line it could take another command's output. */
  isSingle?: boolean;
};

/** Takes no more lines once it has taken one. */
export function firstOnly(read: LineReader): Reply {
  let isAnswered = false;
  const readFirst: LineReader = (text, context) => {
    if (isAnswered) return false;
    isAnswered = read(text, context);
    return isAnswered;
  };
  return Object.assign(readFirst, { isSingle: true });
}

/** Marks a reply whose lines no other command prints. This changes `read` itself, so do not pass a shared reader. */
export function shaped(read: LineReader): Reply {
  return Object.assign(read, { isShaped: true });
}

/** A command and the output that follows it. With no steps, it is output that no command was shown for. */
export class ParseContext {
  /** Offered the next line first, by a reader whose output runs on: a table, or a wrapped line. */
  next: LineReader | undefined;
  /** The sources that this command shows whole, unless part of its output turns out to be left out. */
  readonly wholeSources = new Set<SourceId>();
  /** The same, for tables of which any line that is not understood could be a row. */
  readonly wholeTables = new Set<SourceId>();
  /** Work that waits until the output has ended. */
  atEnd: (() => void) | undefined;
  isAbridged = false;
  hasUnreadLines = false;
  /** Offered lines that have no shape of their own, such as a host name. */
  replies: Reply[] = [];

  /** The current line as it stood, with its indentation. */
  raw = "";
  readonly builder: CaptureBuilder;
  /** Its commands could have printed any text at all. */
  readonly readsNothing: boolean;
  /** One of them could have printed any word, so a line that only loosely fits a form proves nothing. */
  readonly mayHoldAnyWord: boolean;

  constructor(
    builder: CaptureBuilder,
    readonly steps: readonly Step[] = [],
    readable?: readonly SourceId[],
  ) {
    this.builder = builder.limitedTo(readable);
    this.readsNothing = readable?.length === 0;
    this.mayHoldAnyWord = steps.some(printsAnything);
  }

  /** Whether a line may be taken for the rest of the one before, since no other command could have printed it. */
  get mayContinueLine(): boolean {
    return this.steps.length < 2;
  }

  /** Whether a filter cut its lines short, so that a last word may be half of a secret. */
  get cutsLines(): boolean {
    return this.steps.some(({ pipe = "" }) => /\bcut -[cb]|head -c|colrm/.test(pipe));
  }

  /** Called when it is unclear which command prints next, since any of them could print a single word. */
  dropSingleLineReplies(): void {
    this.replies = this.replies.filter(({ isSingle, isShaped }) => isShaped || !isSingle);
  }

  step(...programs: string[]): Step | undefined {
    return this.steps.find(({ program }) => programs.includes(program));
  }

  /** Whether ambiguous output, such as `A=b`, is to be read as that of the given commands or file. */
  expects(programs: readonly string[], file?: RegExp): boolean {
    const isNamed = ({ program, args }: Step): boolean =>
      programs.includes(program) || args.some((arg) => file?.test(arg));
    return !this.steps.length || this.steps.some(isNamed);
  }

  /** Whether the command read another process's /proc entry. PID 1 shares our container, but not our privileges. */
  isAboutAnotherProcess(countsInit = false): boolean {
    const others = countsInit ? /^\/proc\/(?:\d|\$(?!\$))/ : /^\/proc\/(?!1\/)(?:\d|\$(?!\$))/;
    return this.steps.some(({ args }) => args.some((arg) => others.test(arg)));
  }

  /** Whether the only command was an unfiltered `program file`, which shows the whole of what it reads. */
  isOnly(program: string, file = ""): boolean {
    const [step, other] = this.steps;
    return step?.program === program && !other && !step.isFiltered && step.args.join(" ") === file;
  }

  close(): void {
    this.atEnd?.();
    this.atEnd = undefined;
    if (this.isAbridged) return;
    for (const id of [...this.wholeSources, ...(this.hasUnreadLines ? [] : this.wholeTables)])
      this.builder.markWhole(id);
  }
}

/** Takes the value of a `Label: value` line, unless it has the wrong form. */
export type LabelReader = (value: string, context: ParseContext) => boolean;
