import type { Lines, ReadContext } from "../read-context.ts";

export function readMarkers({ files, settings: { plan } }: ReadContext): Lines {
  return plan.markers.filter((path) => files.stat(path).value);
}
