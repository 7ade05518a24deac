import type { Plan } from "../catalogue/plan.ts";
import type { Status } from "../model/capture.ts";
import { type Failure, hasStatus, type Outcome, TRUNCATED } from "../model/outcome.ts";
import type { CommandOutput } from "./command.ts";
import type { Files } from "./files.ts";

/** What a reader returns: the source's redacted lines, or undefined if it found nothing to read. */
export type Lines = string[] | undefined;
export type Environment = Record<string, string | undefined>;
type RunCommand = (argv: readonly string[]) => Promise<Outcome<CommandOutput>>;

/** How a box is read. `live` is missing under `--root`, where there are only files. */
export interface BoxAccess {
  files: Files;
  live?: { run: RunCommand; environment: Environment; uid: number | undefined };
}

/** The options of a scan that readers need. */
export interface ReadSettings {
  plan: Plan;
  inspectCredentials?: boolean;
  hash?: boolean;
  searchSeconds?: number;
  /** From `--vault` and `--credential`. The paths are absolute. */
  vault?: string;
  credential?: string[];
  /** From `--path`, and from a policy's `unreadable` and `unwritable`. Each is as the user spelled it. */
  path?: string[];
  tryWrites?: boolean;
}

type SharedRead<T> = (context: ReadContext) => T | Promise<T>;
type SharedResults = Map<SharedRead<unknown>, { result: unknown; failures: Outcome[] }>;

export const NOT_UNDER_ROOT: Failure = { status: "skipped", note: "--root runs no command and reads no environment" };

/**
 * What a source's reader is given. It records the outcome of every read, and those outcomes decide the source's status.
 * So a reader need not handle a failed read, and cannot hide one by accident. The only way to drop one is `ignoring`.
 */
export class ReadContext {
  readonly files: Files;
  /** False under `--root`, where there is no `uid` or `environment` either. */
  readonly isLive: boolean;
  /** Our effective uid. */
  readonly uid: number | undefined;
  readonly environment: Environment | undefined;

  constructor(
    private readonly access: BoxAccess,
    readonly settings: ReadSettings,
    private readonly onOutcome: (outcome: Outcome) => void,
    private readonly sharedResults: SharedResults,
  ) {
    this.files = access.files.watchedBy(onOutcome);
    this.isLive = access.live !== undefined;
    this.uid = access.live?.uid;
    this.environment = access.live?.environment;
  }

  /** Records an outcome that no read produced. It returns undefined, so a reader can give up by returning the call. */
  recordOutcome(outcome: Outcome): undefined {
    this.onOutcome(outcome);
  }

  /** The first `limit` items. If there are more, the source is recorded as truncated. */
  truncate<T>(items: readonly T[], limit: number): T[] {
    if (items.length > limit) this.recordOutcome(TRUNCATED);
    return items.slice(0, limit);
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
   * Calls `read` only once in a scan and caches the result, so that the sources which use it describe the same moment.
   * Its refusals and truncations are recorded for each of those sources.
   */
  async shared<T>(read: SharedRead<T>): Promise<T> {
    let shared = this.sharedResults.get(read);
    if (!shared) {
      const failures: Outcome[] = [];
      const context = this.withRecorder((outcome) => {
        if (outcome.status !== "ok" && outcome.status !== "absent") failures.push(outcome);
      });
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
