import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { loadSignatures } from "../src/catalogue/load.ts";
import { probeFileSchemas } from "../src/catalogue/probes-schema.ts";
import type { Signature } from "../src/catalogue/types.ts";
import { readYamlDocuments } from "../src/util/yaml-file.ts";

export interface Compiled {
  probes: unknown;
  signatures: Signature[];
}

const SIGNATURE_FOLDERS = ["vmms", "containers", "platforms", "programs"];

function filesIn(folder: string): { name: string; text: string }[] {
  return readdirSync(folder)
    .sort()
    .map((file) => ({ name: join(folder, file), text: readFileSync(join(folder, file), "utf8") }));
}

/** V8 reads JSON faster than the same data as a literal. */
function parsed(value: unknown): string {
  return `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;
}

function writeModule(name: string, type: string, value: unknown, imports = ""): void {
  writeFileSync(`src/generated/${name}.ts`, `${imports}\nexport const ${name}: ${type} = ${parsed(value)};\n`);
}

/** Parsed on first use, so that a scan does not carry them through collection. */
function writeSignatures(signatures: readonly Signature[]): void {
  writeFileSync(
    "src/generated/signatures.ts",
    `import type { Signature } from "../catalogue/types.ts";
let signatures: Signature[] | undefined;
export const builtInSignatures = (): Signature[] => (signatures ??= ${parsed(signatures)}) as Signature[];\n`,
  );
}

function byStem(folder: string, convert: (text: string) => unknown): Record<string, unknown> {
  const stem = (name: string): string => name.slice(folder.length + 1).replace(/\.\w+$/, "");
  return Object.fromEntries(filesIn(folder).map(({ name, text }) => [stem(name), convert(text)]));
}

/** Validates probes/ and turns it, the examples and the collector's awk into modules under src/generated/. */
export async function compileProbes(): Promise<Compiled> {
  mkdirSync("src/generated", { recursive: true });
  const probes: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(probeFileSchemas)) {
    const file = `probes/${name}.yaml`;
    probes[name] = readYamlDocuments(readFileSync(file, "utf8"), file)[0]?.parse<unknown>(schema);
  }
  const signatures = loadSignatures(
    SIGNATURE_FOLDERS.flatMap((folder) => filesIn(`probes/${folder}`)),
    [],
  );
  writeModule("probes", "Probes", probes, 'import type { Probes } from "../catalogue/probes-schema.ts";');
  writeSignatures(signatures);
  // These two import the modules that have just been written.
  const { buildCatalogue } = await import("../src/catalogue/catalogue.ts");
  const { planFor } = await import("../src/catalogue/plan.ts");
  writeModule("plan", "Plan", planFor(buildCatalogue()), 'import type { Plan } from "../catalogue/plan.ts";');
  writeModule(
    "examples",
    "Record<string, { notes: string[]; sources: Record<string, string | Source> }>",
    byStem("fixtures/examples", (text) => parse(text)),
    'import type { Source } from "../capture/types.ts";',
  );
  writeModule("awk", "Record<string, string>", byStem("src/collect/shell/awk", String));
  return { probes, signatures };
}
