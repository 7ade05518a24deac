import { LIMITS } from "../util/limits.ts";
import type { Capture, Origin, Source } from "./types.ts";

export function newCapture(origin: Origin, sources: Capture["sources"], extra: Partial<Capture> = {}): Capture {
  return { format: "guestscope-capture", version: 1, origin, ...extra, sources };
}

/** Cuts a source down to the limits of a capture, and marks it `truncated` if anything was cut. */
export function withinLimits(source: Source): Source {
  const { lines = [] } = source;
  if (lines.length <= LIMITS.sourceLines && lines.every((line) => line.length <= LIMITS.sourceLineLength))
    return source;
  const kept = lines.slice(0, LIMITS.sourceLines).map((line) => line.slice(0, LIMITS.sourceLineLength));
  return { ...source, status: "truncated", lines: kept };
}
