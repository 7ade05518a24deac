import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse } from "yaml";
import type * as z from "zod/mini";
import { loadSignatures } from "../src/catalogue/load.ts";
import { probeFileSchemas, type SourceEntry, sourceListSchema } from "../src/catalogue/probes-schema.ts";
import { readYamlDocuments } from "../src/util/yaml-file.ts";

const SIGNATURE_FOLDERS = ["vmms", "containers", "platforms", "programs"];

function filesIn(folder: string, ending: string, recursive = false): { name: string; text: string }[] {
  return readdirSync(folder, { recursive, encoding: "utf8" })
    .filter((file) => file.endsWith(ending))
    .sort()
    .map((file) => ({ name: join(folder, file), text: readFileSync(join(folder, file), "utf8") }));
}

function readProbeFile<T>(name: string, schema: z.ZodMiniType<T>): T | undefined {
  const file = `probes/${name}.yaml`;
  return readYamlDocuments(readFileSync(file, "utf8"), file)[0]?.parse(schema);
}

/** `path` is a layer and a name. The module goes into that layer's generated/ folder. */
function write(path: string, ...lines: string[]): void {
  const folder = `src/${dirname(path)}/generated`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${basename(path)}.ts`, `${lines.join("\n")}\n`);
}

function literal(value: unknown): string {
  return JSON.stringify(value, undefined, 2);
}

function union(words: readonly string[]): string {
  return words.map(literal).join(" | ") || "never";
}

/** The ids and attributes become types, so that the compiler catches a misspelt one. */
function writeSources(specs: readonly SourceEntry[]): void {
  write(
    "catalogue/source-ids",
    `export const SOURCE_IDS = ${literal(specs.map(({ id }) => id))} as const;`,
    "export type SourceId = (typeof SOURCE_IDS)[number];",
    `export type CustomSourceId = ${union(specs.flatMap(({ id, read }) => (read === "custom" ? id : [])))};`,
    "export interface SourceAttributes {",
    ...specs.map(({ id, attributes = {} }) => `  ${literal(id)}: ${union(Object.keys(attributes))};`),
    "}",
  );
  const byId = Object.fromEntries(specs.map((spec) => [spec.id, spec]));
  write(
    "catalogue/source-specs",
    'import type { SourceEntry } from "../probes-schema.ts";',
    'import type { SourceId } from "./source-ids.ts";',
    "export type SourceSpec = SourceEntry & { id: SourceId };",
    `export const SPECS: Record<SourceId, SourceSpec> = ${literal(byId)};`,
  );
}

/** The statements that import the default export of each file in a folder that has one, and the names that they give. */
function defaultImports(folder: string, from: string): { statements: string[]; names: string[] } {
  const files = filesIn(folder, ".ts").flatMap(({ name, text }) =>
    /^export default /m.test(text) ? basename(name) : [],
  );
  const names = files.map((file) =>
    file.replace(/-(.)|\.ts$/g, (_all, letter = "") => letter.toUpperCase()).concat("Module"),
  );
  return { statements: files.map((file, i) => `import ${names[i]} from "${from}/${file}";`), names };
}

/** So that a new source needs no list to be edited. */
function writeModuleList(): void {
  const { statements, names } = defaultImports("src/sources", "..");
  write(
    "sources/modules",
    'import type { SourceModules } from "../shared/module.ts";',
    ...statements,
    `export const SOURCE_MODULES: SourceModules = { ${names.map((name) => `...${name}`).join(", ")} };`,
  );
}

/** As a template, so that it can be read line by line in the bundle. */
function writeAwk(): void {
  const program = filesIn("src/collector/awk", ".awk", true).map(({ text }) => text.replaceAll("\r\n", "\n"));
  const names = [...program.join("").matchAll(/^function (\w+)/gm)].map(([, name]) => `"${name}"`);
  write(
    "collector/awk",
    `export type AwkFunction = ${names.join(" | ")};\n\nexport const AWK_FUNCTIONS: string = \`${program.join("").replace(/[\\`]|\$(?=\{)/g, "\\$&")}\`;`,
  );
}

/** Validates probes/ and turns it, the examples and the collector's awk into modules in each layer's generated/ folder. */
export function compileProbes(): void {
  const probes = Object.entries(probeFileSchemas).map(([name, schema]) => [name, readProbeFile<unknown>(name, schema)]);
  write(
    "catalogue/probes",
    'import type { Probes } from "../probes-schema.ts";',
    `export const probes: Probes = ${literal(Object.fromEntries(probes))};`,
  );
  const signatureFiles = SIGNATURE_FOLDERS.flatMap((folder) => filesIn(`probes/${folder}`, ".yaml"));
  write(
    "catalogue/signatures",
    'import type { Signature } from "../types.ts";',
    `export const builtInSignatures: Signature[] = ${literal(loadSignatures(signatureFiles, []))};`,
  );
  const examples = filesIn("fixtures/examples", ".yaml").map(({ name, text }) => [
    basename(name, ".yaml"),
    parse(text),
  ]);
  write(
    "input/examples",
    'import type { Source } from "../../model/types.ts";',
    "type Example = { notes: string[]; filledIn: Record<string, string>; sources: Record<string, string | Source> };",
    `export const examples: Record<string, Example> = ${literal(Object.fromEntries(examples))};`,
  );
  writeSources(readProbeFile("sources", sourceListSchema) ?? []);
  writeModuleList();
  writeAwk();
}
