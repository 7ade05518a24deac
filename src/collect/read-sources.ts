import { SOURCE_IDS, type SourceId, SPECS } from "../catalogue/probes.ts";
import { type Capture, type Source, withinLimits } from "../model/capture.ts";
import { combineOutcomes, type Failure, isRefusal, type Outcome } from "../model/outcome.ts";
import { redactPath } from "../redact/values.ts";
import { refusedPathsSource } from "../sources/refused-paths.ts";
import { markMasked } from "../sources/shared/masked.ts";
import { runCommand } from "./command.ts";
import { Files, type FilesOptions } from "./files.ts";
import { type BoxAccess, ReadContext, type ReadSettings } from "./read-context.ts";
import { runReader } from "./readers/index.ts";

/** What to read. It is plain data, so that it can be handed to a helper process. */
export interface Job extends ReadSettings, Omit<FilesOptions, "onTouch" | "fileSystem" | "home"> {
  ids: SourceId[];
}

export interface SourceResult {
  id: SourceId;
  source: Source;
  /** Its reads that failed, which the `refused-paths` source lists. */
  refusals: Failure[];
}

function withRedactedPath(outcome: Outcome): Outcome {
  return isRefusal(outcome) && outcome.path ? { ...outcome, path: redactPath(outcome.path) } : outcome;
}

/** Access to the running system, or only to files if `options.root` is set. */
export function accessFor(options: FilesOptions): BoxAccess {
  const files = new Files({ home: process.env.HOME, ...options });
  if (options.root !== undefined) return { files };
  return {
    files,
    live: { run: (argv) => runCommand(argv, files), environment: process.env, uid: process.geteuid?.() },
  };
}

/**
 * Runs the reader of each source, and calls `onResult` as soon as it ends. A reader returns only lines.
 * The source's status is worked out here, from the outcomes of the reads that it made.
 */
export async function readSources(
  job: Job,
  access: BoxAccess,
  onResult: (result: SourceResult) => void,
): Promise<void> {
  const sharedResults = new Map();
  async function readSource(id: SourceId): Promise<void> {
    const outcomes: Outcome[] = [];
    const context = new ReadContext(access, job, (outcome) => outcomes.push(withRedactedPath(outcome)), sharedResults);
    const lines = await runReader(id, context);
    onResult({ id, source: withinLimits(combineOutcomes(outcomes, lines)), refusals: outcomes.filter(isRefusal) });
  }
  const started: Promise<void>[] = [];
  for (const id of job.ids.filter((id) => !SPECS[id].argv && !SPECS[id].late)) {
    const reading = readSource(id);
    // Promise.all rethrows an error below. Until then it needs a handler, or Node would exit with code 1.
    reading.catch(() => {});
    started.push(reading);
    // A custom reader may be waiting for a background read, so the next one starts after one turn of the event loop.
    if (SPECS[id].read === "custom") await new Promise(setImmediate);
    else await reading;
  }
  await Promise.all(started);
  // Commands run last, in parallel, so that the other sources do not see their processes or sockets.
  const commands = Promise.all(job.ids.filter((id) => SPECS[id].argv).map(readSource));
  const late = new Promise(setImmediate).then(() =>
    Promise.all(job.ids.filter((id) => SPECS[id].late).map(readSource)),
  );
  await Promise.all([commands, late]);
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
