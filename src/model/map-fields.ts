import type { NameKind } from "./name-kinds.ts";
import type { RecordFields, RecordType } from "./records.ts";

export type FieldMapper = (value: string, kind: NameKind, record: RecordFields) => string;

/** `key=value` or `key="a value"`, or else a word that belongs to no field. */
const FIELD = /([^\s=]+)=(?:"([^"]*)"?|([^ ]*))|[^ ]+/g;

/** Rewrites each value of a stored record, and leaves its keys and their order. What no type declares is free text. */
export function mapFields(line: string, types: readonly RecordType<string>[], map: FieldMapper): string {
  const record: RecordFields = Object.assign({}, ...types.map((type) => type.parse(line)));
  return line.replace(FIELD, (whole, key?: string, quoted?: string, bare?: string) => {
    const kind = types.find(({ fields }) => fields.includes(key ?? ""))?.kinds[key ?? ""];
    if (!kind) return map(whole, "text", record);
    const value = quoted ?? bare ?? "";
    const mapped = map(value, kind, record);
    if (mapped === value) return whole;
    return mapped.includes(" ") || mapped === "" ? `${key}="${mapped}"` : `${key}=${mapped}`;
  });
}
