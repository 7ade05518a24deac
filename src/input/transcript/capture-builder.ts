import type { Plan } from "../../catalogue/plan.ts";
import type { SourceId } from "../../catalogue/probes.ts";
import { type Capture, type Status, withinLimits } from "../../model/capture.ts";
import { formatRecord, type RecordType, type RecordValues } from "../../model/records.ts";
import { LIMITS } from "../../util/limits.ts";

/** A second, different value for one of these sources means that the transcript has moved to another box. */
const IDENTIFYING: SourceId[] = ["hostname", "kernel-release"];
const MAX_QUOTED_LINES = 600;

/** A line or a record that was stored. */
export interface Written {
  id: SourceId;
  entry: string | RecordValues;
}

/**
 * The capture that a transcript is being turned into. Whatever is given to it has been redacted.
 * The methods that write return true, so that a LineReader can return their result.
 */
export class CaptureBuilder {
  private readonly entries = new Map<SourceId, Map<string, string | RecordValues>>();
  private readonly whole = new Set<SourceId>();
  private readonly failures = new Map<SourceId, Status>();
  private readonly state = { changes: 0, hasConflict: false };
  /** What was written since `takeWritten`, as far as a quote could use it. */
  private readonly written: Written[] = [];
  private readonly quotes: string[] = [];
  /** The sources that may be written. Without it, all. */
  private readonly readable?: readonly SourceId[];

  constructor(readonly plan: Plan) {}

  get isEmpty(): boolean {
    return !this.entries.size && !this.failures.size;
  }

  /** How often it has been written to. */
  get changes(): number {
    return this.state.changes;
  }

  /** A view of this builder that drops writes to any source that is not in `readable`. */
  limitedTo(readable: readonly SourceId[] | undefined): CaptureBuilder {
    return readable ? Object.assign(Object.create(this), { readable }) : this;
  }

  isShown(id: SourceId): boolean {
    return this.entries.has(id);
  }

  /** Notes that the source was shown, even if none of it is worth keeping. */
  touch(id: SourceId): true {
    this.entriesOf(id);
    return true;
  }

  has(id: SourceId, key = ""): boolean {
    return this.entries.get(id)?.has(key) ?? false;
  }

  /** Adds a line, or replaces the one that has the same key. */
  add(id: SourceId, line: string, key = line): true {
    return this.put(id, key, line);
  }

  /** Sets a source that has one value on any one machine. */
  set(id: SourceId, line: string): true {
    const earlier = this.entries.get(id)?.get("");
    // One command gives a host's short name, and another its full one.
    const differs =
      typeof earlier === "string" && !`${line}.`.startsWith(`${earlier}.`) && !`${earlier}.`.startsWith(`${line}.`);
    if (!differs || !IDENTIFYING.includes(id)) return this.add(id, line, "");
    this.state.hasConflict ||= this.mayWrite(id);
    return true;
  }

  /** Adds what is known of one record to what other commands showed of it. */
  merge<Key extends string>(type: RecordType<Key>, key: string, values: RecordValues<NoInfer<Key>>): true {
    const known = Object.entries(values).filter(([, value]) => value !== undefined);
    return this.put(type.source, key, { ...this.recordOf(type, key), ...Object.fromEntries(known) } as RecordValues);
  }

  /** Moves a record to the end, for a table whose order matters. */
  moveToEnd({ source }: RecordType<string>, key: string): void {
    const entries = this.entriesOf(source);
    const entry = entries.get(key);
    if (entry !== undefined && entries.delete(key)) entries.set(key, entry);
  }

  field<Key extends string>(type: RecordType<Key>, key: string, name: NoInfer<Key>): string | number | undefined {
    return this.recordOf(type, key)[name];
  }

  /** Notes that the whole source was shown, so anything missing from it is really absent. */
  markWhole(id: SourceId): void {
    if (this.mayWrite(id)) this.whole.add(id);
  }

  fail(id: SourceId, status: Status): true {
    if (this.mayWrite(id)) this.failures.set(id, status);
    this.noteWritten(id, "");
    this.state.changes++;
    return true;
  }

  /** Whether a value has contradicted an earlier one since this was last asked. It was not stored. */
  takeConflict(): boolean {
    const { hasConflict } = this.state;
    this.state.hasConflict = false;
    return hasConflict;
  }

  takeWritten(): Written[] {
    return this.written.splice(0);
  }

  get hasRoomForQuotes(): boolean {
    return this.quotes.length < MAX_QUOTED_LINES;
  }

  addQuote(records: readonly string[]): void {
    this.quotes.push(...records);
  }

  toSources(): Capture["sources"] {
    const sources: Capture["sources"] = {};
    for (const [id, status] of this.failures) sources[id] = { status };
    for (const [id, entries] of this.entries) {
      const lines = [...entries.values()].map((entry) => (typeof entry === "string" ? entry : formatRecord(entry)));
      sources[id] = withinLimits({ status: "ok", lines, ...(!this.whole.has(id) && { partial: true }) });
    }
    if (this.quotes.length) sources.quotes = { status: "ok", lines: this.quotes, partial: true };
    return sources;
  }

  private noteWritten(id: SourceId, entry: string | RecordValues): void {
    if (this.written.length >= MAX_QUOTED_LINES || !this.mayWrite(id)) return;
    this.written.push({ id, entry });
  }

  private mayWrite(id: SourceId): boolean {
    return this.readable?.includes(id) ?? true;
  }

  private put(id: SourceId, key: string, entry: string | RecordValues): true {
    if (this.state.hasConflict || !this.mayWrite(id)) return true;
    this.state.changes++;
    this.noteWritten(id, entry);
    const entries = this.entriesOf(id);
    if (entries.size <= LIMITS.sourceLines || entries.has(key)) entries.set(key, entry);
    return true;
  }

  private entriesOf(id: SourceId): Map<string, string | RecordValues> {
    const entries = this.entries.get(id) ?? new Map<string, string | RecordValues>();
    if (this.mayWrite(id)) this.entries.set(id, entries);
    return entries;
  }

  private recordOf<Key extends string>({ source }: RecordType<Key>, key: string): RecordValues<Key> {
    const entry = this.entries.get(source)?.get(key);
    return typeof entry === "object" ? (entry as RecordValues<Key>) : {};
  }
}
