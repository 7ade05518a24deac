import type { SourceId } from "../catalogue/generated/source-ids.ts";
import { withinLimits } from "../model/assemble.ts";
import { combineOutcomes, type Failure, isRefusal, type Outcome } from "../model/outcome.ts";
import type { Source } from "../model/types.ts";
import { redactPath } from "../redact/values.ts";
import { runCommand } from "./command.ts";
import { Files, type FilesOptions } from "./files.ts";
import type { BoxAccess, ReadSettings } from "./read-context.ts";
import { ReadContext } from "./read-context.ts";
import { runReader } from "./readers/index.ts";

/** What to read. It is plain data, so that it can be handed to a helper process. */
export interface Job extends ReadSettings, Omit<FilesOptions, "onTouch" | "fileSystem"> {
  ids: SourceId[];
}

export interface SourceResult {
  id: SourceId;
  source: Source;
  refusals: Failure[];
}

export function accessFor(options: FilesOptions): BoxAccess {
  const files = new Files(options);
  if (options.root !== undefined) return { files };
  return {
    files,
    live: { run: (argv) => runCommand(argv, files), environment: process.env, uid: process.geteuid?.() },
  };
}

function redacted(outcome: Outcome): Outcome {
  return isRefusal(outcome) && outcome.path ? { ...outcome, path: redactPath(outcome.path) } : outcome;
}

/** Reads each source in turn. Its reader gives only lines: its status follows from how its reads ended. */
export async function* readSources(job: Job, access: BoxAccess): AsyncGenerator<SourceResult> {
  const sharedResults = new Map();
  for (const id of job.ids) {
    const outcomes: Outcome[] = [];
    const context = new ReadContext(access, job, (outcome) => outcomes.push(redacted(outcome)), sharedResults);
    const lines = await runReader(id, context);
    yield { id, source: withinLimits(combineOutcomes(outcomes, lines)), refusals: outcomes.filter(isRefusal) };
  }
}
