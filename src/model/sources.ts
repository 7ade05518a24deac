import type { SourceId } from "../catalogue/generated/source-ids.ts";
import { compact } from "../util/text.ts";
import { hasContent } from "./outcome.ts";
import type { RecordFields, RecordType } from "./records.ts";
import type { Capture, Source } from "./types.ts";

const SKIPPED: Source = { status: "skipped" };

/** Typed access to a capture's sources. One that could not be read has no lines here, so check `isComplete` too. */
export class Sources {
  constructor(private readonly sources: Capture["sources"]) {}

  /** Whether the capture has an entry for the source, with any status. */
  isListed(id: SourceId): boolean {
    return this.sources[id] !== undefined;
  }

  get(id: SourceId): Source {
    return this.sources[id] ?? SKIPPED;
  }

  lines(id: SourceId): string[] {
    return hasContent(this.get(id)) ? (this.get(id).lines ?? []) : [];
  }

  /** The first line, trimmed. Undefined if it is missing or blank. */
  first(id: SourceId): string | undefined {
    return this.lines(id)[0]?.trim() || undefined;
  }

  records<Key extends string>(type: RecordType<Key>): RecordFields<Key>[] {
    return compact(this.lines(type.source).map((line) => type.parse(line)));
  }
}
