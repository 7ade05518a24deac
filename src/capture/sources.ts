import { type Fields, parseRecord } from "./records.ts";
import type { Capture, Source } from "./types.ts";

const SKIPPED: Source = { status: "skipped" };

/** Reads a capture's sources, keeping "not there" apart from "not seen". */
export class Sources {
  constructor(private readonly sources: Capture["sources"]) {}

  get(id: string): Source {
    return this.sources[id] ?? SKIPPED;
  }

  lines(id: string): string[] {
    return hasContent(this.get(id)) ? (this.get(id).lines ?? []) : [];
  }

  first(id: string): string | undefined {
    return this.lines(id)[0]?.trim() || undefined;
  }

  records(id: string): Fields[] {
    return this.lines(id).map(parseRecord);
  }

  /** Complete, or cut only by a collector's cap on its length. */
  wasRead(id: string): boolean {
    return this.isComplete(id) || (this.get(id).status === "truncated" && !this.get(id).partial);
  }

  /** Whether what the source does not show can be taken as not there. */
  isComplete(id: string): boolean {
    const { status, partial } = this.get(id);
    return status === "absent" || (status === "ok" && !partial);
  }
}

export function hasContent(source: Source): boolean {
  return source.status === "ok" || source.status === "truncated";
}
