import type { SourceAttributes, SourceId } from "../catalogue/probes.ts";
import { compact } from "../util/text.ts";
import { type Capture, hasContent, type Source } from "./capture.ts";
import type { NameKind } from "./name-kinds.ts";

// A record is one stored line of a structured source. A field whose value is unknown is left out.
//   pid=412 ppid=1 name=node args="node /opt/app/main.js"

/** A record as it is parsed. */
export type RecordFields<Key extends string = string> = { [Name in Key]?: string };
/** A record as it is given to `format`. */
export type RecordValues<Key extends string = string> = { [Name in Key]?: string | number };

export type FieldsOf<Type> = Type extends RecordType<infer Key> ? RecordFields<Key> : never;
export type ValuesOf<Type> = Type extends RecordType<infer Key> ? RecordValues<Key> : never;

function quoteValue(raw: string): string {
  const value = raw.replaceAll('"', "'").replaceAll("\n", "?");
  return value === "" || value.includes(" ") ? `"${value}"` : value;
}

export function formatRecord(fields: RecordValues): string {
  let line = "";
  for (const key in fields) {
    if (fields[key] === undefined) continue;
    if (line) line += " ";
    line += `${key}=${quoteValue(String(fields[key]))}`;
  }
  return line;
}

/**
 * Declares the fields of one kind of record, and the kind of name that each holds. Writers and readers share it, so the
 * compiler checks both.
 */
export class RecordType<Key extends string> {
  readonly fields: readonly Key[];

  constructor(
    readonly source: SourceId,
    readonly kinds: Readonly<Record<Key, NameKind>>,
  ) {
    this.fields = Object.keys(kinds) as Key[];
  }

  format(values: RecordValues<Key>): string {
    return formatRecord(values);
  }

  /** Returns undefined if the line has none of these fields. That is how a source's kinds of record are told apart. */
  parse(line: string): RecordFields<Key> | undefined {
    let parsed: RecordFields<Key> | undefined;
    for (let at = 0, equals = line.indexOf("="); equals >= 0; equals = line.indexOf("=", at)) {
      const key = line.slice(at, equals).trim() as Key;
      const isQuoted = line[equals + 1] === '"';
      const start = equals + (isQuoted ? 2 : 1);
      const found = line.indexOf(isQuoted ? '"' : " ", start);
      const end = found < 0 ? line.length : found;
      if (this.fields.includes(key)) {
        parsed ??= {};
        parsed[key] = line.slice(start, end);
      }
      at = end + 1;
    }
    return parsed;
  }
}

/** The record of a `table` source: `name`, every one of its `attributes` in the YAML, and any from transcripts. */
export function tableRecord<Id extends SourceId, Key extends string>(
  id: Id,
  kinds: Record<Key, NameKind> & Record<"name" | SourceAttributes[Id], NameKind>,
): RecordType<Key> {
  return new RecordType<Key>(id, kinds);
}

/** Parses a field that holds a list: `a,b,c`. */
export function commaList(text: string | undefined): string[] {
  return text ? text.split(",") : [];
}

/** Parses a field that holds `yes` or `no`. */
export function yesOrNo(text: string | undefined): boolean | undefined {
  return text === undefined ? undefined : text === "yes";
}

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
