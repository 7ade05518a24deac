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

/** Node parses JSON several times faster than the same data as code, so the larger tables are kept in that form. */
function writeData(path: string, name: string, type: string, value: unknown, ...imports: string[]): void {
  const file = `${basename(path)}.json`;
  write(path, `import data from "./${file}";`, ...imports, `export const ${name} = data as unknown as ${type};`);
  writeFileSync(`src/${dirname(path)}/generated/${file}`, `${literal(value)}\n`);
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
  writeData(
    "catalogue/source-specs",
    "SPECS",
    "Record<SourceId, SourceSpec>",
    byId,
    'import type { SourceEntry } from "../probes-schema.ts";',
    'import type { SourceId } from "./source-ids.ts";',
    "export type SourceSpec = SourceEntry & { id: SourceId };",
  );
}

/** Each file of a folder that has a default export: its name without `.ts`, and how a generated module imports it. */
function modulesIn(folder: string, importedFrom: string): { id: string; name: string; statement: string }[] {
  const files = filesIn(folder, ".ts").filter(({ text }) => /^export default /m.test(text));
  return files.map((file) => {
    const id = basename(file.name, ".ts");
    const name = `${id.replace(/-(.)/g, (_all, letter: string) => letter.toUpperCase())}Module`;
    return { id, name, statement: `import ${name} from "${importedFrom}/${id}.ts";` };
  });
}

/** These lists are generated, so that a new source or finding needs none to be edited. */
function writeModuleLists(): void {
  const sources = modulesIn("src/sources", "..");
  write(
    "sources/modules",
    'import type { SourceModules } from "../shared/module.ts";',
    ...sources.map(({ statement }) => statement),
    `export const SOURCE_MODULES: SourceModules = { ${sources.map(({ name }) => `...${name}`).join(", ")} };`,
  );
  const findings = modulesIn("src/analyze/findings", "../findings");
  write(
    "analyze/findings",
    ...findings.map(({ statement }) => statement),
    `export const FINDING_MODULES = { ${findings.map(({ id, name }) => `"${id}": ${name}`).join(", ")} };`,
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
  writeData(
    "catalogue/probes",
    "probes",
    "Probes",
    Object.fromEntries(probes),
    'import type { Probes } from "../probes-schema.ts";',
  );
  const signatureFiles = SIGNATURE_FOLDERS.flatMap((folder) => filesIn(`probes/${folder}`, ".yaml"));
  writeData(
    "catalogue/signatures",
    "builtInSignatures",
    "Signature[]",
    loadSignatures(signatureFiles, []),
    'import type { Signature } from "../types.ts";',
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
  writeModuleLists();
  writeAwk();
}
