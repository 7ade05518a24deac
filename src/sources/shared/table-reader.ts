import { ABSENT, type Outcome } from "../../capture/outcome.ts";
import { formatRecord } from "../../capture/records.ts";
import type { AttributeSpec, SourceSpec } from "../../catalogue/probes-schema.ts";
import type { ReadContext } from "../../collect/read-context.ts";
import { awkCall } from "../../collect/shell/awk-text.ts";
import { probes } from "../../generated/probes.ts";
import { redactText } from "../../redact/text.ts";
import { redactPath } from "../../redact/values.ts";
import { digest } from "../../util/digest.ts";
import { globAny } from "../../util/glob.ts";
import { baseName, unique } from "../../util/text.ts";
import type { Reader } from "./module.ts";
import { isKept } from "./text-readers.ts";

const ATTRIBUTE_BYTES = 4096;

const STORED_AS: Record<AttributeSpec["store"], (value: string) => string> = {
  text: redactText,
  path: redactPath,
  digest,
  "mapper-uuid": (value) => `${/^(?:CRYPT-[A-Z0-9]+|LVM|mpath)-/.exec(value)?.[0] ?? ""}${digest(value)}`,
  "parent-name": (value) => value.split("/").at(-2) ?? "",
};

export function storedAttribute(store: AttributeSpec["store"], raw: string): string {
  const value = raw.replaceAll("\0", " ").trim().slice(0, probes.collection.limits.attributeLength);
  return value && STORED_AS[store](value);
}

function readAttribute(entry: string, file: string, { files }: ReadContext): Outcome<string> {
  if (file === ".") return files.ignoring("masked", "in a saved tree the entry may be a plain directory").link(entry);
  if (!file.endsWith("/")) return files.read(`${entry}/${file}`, ATTRIBUTE_BYTES);
  const { value } = files.list(`${entry}/${file}`);
  return value ? { status: "ok", value: value.join(",") } : ABSENT;
}

/** The directories that a table's paths match. Undefined if there is no such table. */
export function tableEntries({ files }: ReadContext, { paths, drop = [] }: SourceSpec): string[] | undefined {
  const found = paths.map((pattern) => files.expand(pattern).value);
  if (!found.some(Boolean)) return undefined;
  return found
    .flatMap((entries) => entries ?? [])
    .filter((entry) => !globAny(drop, `name=${baseName(entry)}`) && files.stat(entry).value?.isDirectory());
}

function readEntry(entry: string, context: ReadContext, spec: SourceSpec): string | undefined {
  let line = formatRecord({ name: baseName(entry) });
  for (const [key, { file, store }] of Object.entries(spec.attributes ?? {})) {
    const value = storedAttribute(store, readAttribute(entry, file, context).value ?? "");
    if (value) line += ` ${formatRecord({ [key]: value })}`;
    if (globAny(spec.drop ?? [], `${line} `)) return undefined;
  }
  return isKept(spec, `${line} `) ? line : undefined;
}

/** A record for each directory of a sysfs class, with the attributes that probes/sources.yaml lists. */
export const tableReader: Reader = {
  reads({ paths, attributes = {} }) {
    const files = Object.values(attributes).flatMap(({ file }) => (file === "." ? [] : file));
    return [...paths, ...(files.length ? [`(${files.join(", ")})`] : [])];
  },
  read(context, spec) {
    const entries = tableEntries(context, spec);
    return entries && unique(entries.flatMap((entry) => readEntry(entry, context, spec) ?? []));
  },
  awk({ paths, attributes = {} }) {
    const listed = Object.entries(attributes).map(([key, { file, store }]) => `${key}=${file}=${store}`);
    return awkCall("read_table", paths, listed);
  },
};
