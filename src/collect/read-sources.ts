import type { SourceId } from "../catalogue/generated/source-ids.ts";
import { SOURCE_IDS } from "../catalogue/generated/source-ids.ts";
import { SPECS } from "../catalogue/generated/source-specs.ts";
import { withinLimits } from "../model/assemble.ts";
import { combineOutcomes, type Failure, isRefusal, type Outcome } from "../model/outcome.ts";
import type { Capture, Source } from "../model/types.ts";
import { redactPath } from "../redact/values.ts";
import { refusedPathsSource } from "../sources/refused-paths.ts";
import { markMasked } from "../sources/shared/masked.ts";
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

/**
 * Reads each source, and gives its result as soon as it has one. A reader gives only lines: the source's status
 * follows from how its reads ended.
 */
export async function readSources(
  job: Job,
  access: BoxAccess,
  onResult: (result: SourceResult) => void,
): Promise<void> {
  const sharedResults = new Map();
  async function readSource(id: SourceId): Promise<void> {
    const outcomes: Outcome[] = [];
    const context = new ReadContext(access, job, (outcome) => outcomes.push(redacted(outcome)), sharedResults);
    const lines = await runReader(id, context);
    onResult({ id, source: withinLimits(combineOutcomes(outcomes, lines)), refusals: outcomes.filter(isRefusal) });
  }
  const started: Promise<void>[] = [];
  for (const id of job.ids.filter((id) => !SPECS[id].argv)) {
    const reading = readSource(id);
    // A failure is thrown below. Without a handler until then, Node would end the process with exit code 1.
    reading.catch(() => {});
    started.push(reading);
    // A custom reader may wait for a read in the background, so it gets one turn of the event loop before the next starts.
    await (SPECS[id].read === "custom" ? new Promise(setImmediate) : reading);
  }
  await Promise.all(started);
  // Commands run side by side, and last, so that neither they nor their sockets show in what the others read.
  await Promise.all(job.ids.filter((id) => SPECS[id].argv).map(readSource));
}

/** The ids of a job that have no result yet. */
export function unreadIds({ ids }: Job, results: readonly SourceResult[]): SourceId[] {
  return ids.filter((id) => !results.some((result) => result.id === id));
}

/** A capture's sources, in the order of probes/sources.yaml. */
export function toSources(results: readonly SourceResult[]): Capture["sources"] {
  const ordered = [...results].sort((a, b) => SOURCE_IDS.indexOf(a.id) - SOURCE_IDS.indexOf(b.id));
  const sources = Object.fromEntries(ordered.map(({ id, source }) => [id, source]));
  return markMasked({ ...sources, "refused-paths": refusedPathsSource(ordered) });
}
