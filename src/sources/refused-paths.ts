import { probes, type SourceId } from "../catalogue/probes.ts";
import type { Source } from "../model/capture.ts";
import { combineOutcomes, type Failure, TRUNCATED } from "../model/outcome.ts";
import { RecordType } from "../model/records.ts";
import { unique } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

export const REFUSED_PATH = new RecordType("refused-paths", { source: "plain", path: "path", status: "plain" });

export function refusedPathsSource(results: readonly { id: SourceId; refusals: readonly Failure[] }[]): Source {
  const limit = probes.collection.limits.refusedPaths;
  const lines = unique(
    results.flatMap(({ id, refusals }) =>
      refusals.flatMap(({ path, status }) => (path ? REFUSED_PATH.format({ source: id, path, status }) : [])),
    ),
  );
  return combineOutcomes(lines.length > limit ? [TRUNCATED] : [], lines.slice(0, limit));
}

export default { "refused-paths": { records: [REFUSED_PATH] } } satisfies SourceModules;
