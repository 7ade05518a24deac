import type { Lines, ReadContext } from "../read-context.ts";

/** Which of the paths that signatures look for exist. */
export function readMarkers({ files, settings }: ReadContext): Lines {
  return settings.plan.markers.filter((path) => files.stat(path).value);
}
