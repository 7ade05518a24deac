import type { Plan } from "../catalogue/plan.ts";
import type { Failure, Outcome } from "../model/outcome.ts";
import { hasStatus } from "../model/outcome.ts";
import type { Status } from "../model/types.ts";
import type { CommandOutput } from "./command.ts";
import type { Files } from "./files.ts";

export type Environment = Record<string, string | undefined>;
type RunCommand = (argv: readonly string[]) => Promise<Outcome<CommandOutput>>;

/** The ways into a box. A tree under `--root` has only files. */
export interface BoxAccess {
  files: Files;
  live?: { run: RunCommand; environment: Environment; uid: number | undefined };
}

/** What the user asked of a scan, as far as a reader needs to know. */
export interface ReadSettings {
  plan: Plan;
  inspectCredentials?: boolean;
  hash?: boolean;
  searchSeconds?: number;
}

type SharedRead<T> = (context: ReadContext) => T | Promise<T>;
type SharedResults = Map<SharedRead<unknown>, { result: unknown; failures: Outcome[] }>;

export const NOT_UNDER_ROOT: Failure = { status: "skipped", note: "--root runs no command and reads no environment" };

/**
 * What a source's reader is given. The outcome of every read is recorded, and the source's status follows from them,
 * so a reader that takes no notice of a refusal cannot hide it. The only way to drop one is `ignoring`.
 */
export class ReadContext {
  readonly files: Files;

  constructor(
    private readonly access: BoxAccess,
    readonly settings: ReadSettings,
    private readonly onOutcome: (outcome: Outcome) => void,
    private readonly sharedResults: SharedResults,
  ) {
    this.files = access.files.watchedBy(onOutcome);
  }

  /** False under `--root`. */
  get isLive(): boolean {
    return this.access.live !== undefined;
  }

  /** Our effective uid. A tree does not say whose it is. */
  get uid(): number | undefined {
    return this.access.live?.uid;
  }

  get environment(): Environment | undefined {
    return this.access.live?.environment;
  }

  /** Records an outcome that no read gave, such as a list that was cut. A reader with no lines can return its result. */
  recordOutcome(outcome: Outcome): undefined {
    this.onOutcome(outcome);
  }

  async run(argv: readonly string[]): Promise<Outcome<CommandOutput>> {
    const outcome = (await this.access.live?.run(argv)) ?? NOT_UNDER_ROOT;
    this.recordOutcome(outcome);
    return outcome;
  }

  /** Like `Files.ignoring`, for everything that is read through the new context. */
  ignoring(status: Status | "any", _why: string): ReadContext {
    return this.withRecorder((outcome) => hasStatus(outcome, status) || this.recordOutcome(outcome));
  }

  /**
   * Does a read that several sources need, once in a scan, so that all of them describe the same moment.
   * Whatever it was refused or had to cut is recorded for each source that asks.
   */
  async shared<T>(read: SharedRead<T>): Promise<T> {
    let shared = this.sharedResults.get(read);
    if (!shared) {
      const failures: Outcome[] = [];
      const context = this.withRecorder(
        (outcome) => ["ok", "absent"].includes(outcome.status) || failures.push(outcome),
      );
      shared = { result: read(context), failures };
      this.sharedResults.set(read, shared);
    }
    const result = (await shared.result) as T;
    for (const failure of shared.failures) this.recordOutcome(failure);
    return result;
  }

  /** The same context, with its outcomes sent to `onOutcome` instead. */
  withRecorder(onOutcome: (outcome: Outcome) => void): ReadContext {
    return new ReadContext(this.access, this.settings, onOutcome, this.sharedResults);
  }
}

/** What a reader gives: the source's redacted lines, or undefined if the thing is not there. */
export type Lines = string[] | undefined;
