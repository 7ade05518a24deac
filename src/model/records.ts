import type { SourceAttributes, SourceId } from "../catalogue/generated/source-ids.ts";
import { SPECS } from "../catalogue/generated/source-specs.ts";

// A line of a structured source is `key=value key="two words"`. A field that is not known is left out.

export type RecordFields<Key extends string = string> = { [Name in Key]?: string };
export type RecordValues<Key extends string = string> = { [Name in Key]?: string | number };

function escaped(raw: string): string {
  const value = raw.replaceAll('"', "'").replaceAll("\n", "?");
  return value === "" || value.includes(" ") ? `"${value}"` : value;
}

export function formatRecord(fields: RecordValues): string {
  let line = "";
  for (const key in fields) {
    if (fields[key] === undefined) continue;
    const value = String(fields[key]);
    line += `${line && " "}${key}=${escaped(value)}`;
  }
  return line;
}

/** One kind of record of one source. Its writers and its readers share it, so the compiler checks their fields. */
export class RecordType<Key extends string> {
  constructor(
    readonly source: SourceId,
    readonly fields: readonly Key[],
  ) {}

  format(values: RecordValues<Key>): string {
    return formatRecord(values);
  }

  /** Undefined for a line that has none of its fields, which is a record of another kind. */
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

export type FieldsOf<Type> = Type extends RecordType<infer Key> ? RecordFields<Key> : never;
export type ValuesOf<Type> = Type extends RecordType<infer Key> ? RecordValues<Key> : never;

/** The record of a sysfs table: the entry's name, the attributes in probes/sources.yaml, and any that only a tool shows. */
export function tableRecord<Id extends SourceId, const Extra extends string = never>(
  id: Id,
  ...extra: Extra[]
): RecordType<"name" | SourceAttributes[Id] | Extra> {
  const attributes = Object.keys(SPECS[id].attributes ?? {}) as SourceAttributes[Id][];
  return new RecordType(id, ["name", ...attributes, ...extra]);
}

export function commaList(text: string | undefined): string[] {
  return text ? text.split(",") : [];
}

export function yesOrNo(text: string | undefined): boolean | undefined {
  return text === undefined ? undefined : text === "yes";
}
