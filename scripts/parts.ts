import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";
import { codeOf } from "../src/report/render/escape.ts";
import type { Compiled } from "./compile-probes.ts";

/** Compiling is most of what a scan costs, so the program is cut into parts that bin/guestscope.cjs runs on demand. */
export interface Part {
  name: string;
  source: string;
  /** `scan` is all that a plain scan needs, in one scope. `parser` reads arguments. `later` is imported lazily. */
  role: "scan" | "catalogue" | "parser" | "later";
}

export const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node18",
  define: { GUESTSCOPE_VERSION: JSON.stringify(version) },
  logLevel: "warning",
} satisfies BuildOptions;
const AS_PART = {
  format: "cjs",
  target: "node18",
  minify: true,
  legalComments: "none",
  supported: { "dynamic-import": false, "template-literal": false },
} as const;

/** commander loads child_process, and with it net and dgram, for a feature that guestscope does not use. */
const lazyChildProcess: Plugin = {
  name: "lazy-child-process",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      importer.includes("commander") ? { path: "child_process", namespace: "lazy" } : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: 'exports.spawn = (...args) => require("node:child_process").spawn(...args);',
    }));
  },
};

/** As a part of its own the catalogue is stored once. In the scan's source it would be in the bytecode too. */
const shelvedProbes: Plugin = {
  name: "shelved-probes",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(probes|signatures)\.json$/ }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /generated[\\/]probes\.ts$/ }, () => ({ contents: 'export { probes } from "probes.json";' }));
    onLoad({ filter: /generated[\\/]signatures\.ts$/ }, () => ({
      contents: 'export const builtInSignatures = () => require("signatures.json");',
    }));
  },
};

interface Chunk {
  text: string;
  exports: string[];
}

/** The output for an entry point, and every output that it imports at once. */
function eagerChunks({ outputs }: Metafile, entryPoint: string): string[] {
  const paths = new Set(Object.keys(outputs).filter((path) => outputs[path]?.entryPoint === entryPoint));
  for (const path of paths) {
    for (const { path: next, kind, external } of outputs[path]?.imports ?? []) {
      if (kind === "import-statement" && !external) paths.add(next);
    }
  }
  return [...paths].map((path) => `./${basename(path)}`);
}

function asFunction(code: string): string {
  return `(function (module, require, __filename) {"use strict";${code.trim()}})`;
}

/** Joins chunks into one module, which hands their exports to the later parts on request. */
async function joined(chunks: ReadonlyMap<string, Chunk>): Promise<string> {
  const handed = [...chunks].map(([name, { exports }], i) => ({
    imports: `import * as chunk${i} from "${name}";`,
    entry: `"${name}": () => ({ ${exports.map((key) => `${key}: chunk${i}.${key}`)} })`,
  }));
  const contents = `${handed.map(({ imports }) => imports).join("\n")}
    export { main } from "./main.js";
    export const chunks = { ${handed.map(({ entry }) => entry)} };`;
  const fromMemory: Plugin = {
    name: "chunks",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\/|\.json$/ }, ({ path }) =>
        chunks.has(path) ? { path, namespace: "chunk" } : { path, external: true },
      );
      onLoad({ filter: /./, namespace: "chunk" }, ({ path }) => ({ contents: chunks.get(path)?.text }));
    },
  };
  const { outputFiles } = await build({
    ...COMMON,
    ...AS_PART,
    supported: { "dynamic-import": false },
    stdin: { contents },
    plugins: [fromMemory],
    write: false,
  });
  // Templates run faster than their lowered form. A part is one line, and only a raw template would see the escape.
  const code = outputFiles[0]?.text.trim() ?? "";
  if (/\.raw\b/.test(code)) throw new Error("The scan's code may not use raw templates");
  return asFunction(code.replaceAll("\n", "\\n"));
}

function dataPart(name: string, value: unknown): Part {
  return { name, source: JSON.stringify(value).replace(/[^ -~]/g, codeOf), role: "catalogue" };
}

/** The parts of the command-line program, and the files that went into them. */
export async function buildParts({ probes, signatures }: Compiled): Promise<{ parts: Part[]; inputs: string[] }> {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    entryPoints: ["src/cli/main.ts"],
    format: "esm",
    splitting: true,
    outdir: "dist",
    write: false,
    metafile: true,
    plugins: [lazyChildProcess, shelvedProbes],
  });
  const forScan = eagerChunks(metafile, "src/cli/main.ts");
  const forParser = eagerChunks(metafile, "src/cli/program.ts");
  const eager = new Map<string, Chunk>();
  const parts = [dataPart("probes.json", { probes }), dataPart("signatures.json", signatures)];
  for (const { path, text } of outputFiles) {
    const name = `./${basename(path)}`;
    if (forScan.includes(name)) {
      eager.set(name, { text, exports: metafile.outputs[`dist/${basename(path)}`]?.exports ?? [] });
      continue;
    }
    const source = asFunction((await transform(text, AS_PART)).code);
    parts.push({ name, source, role: forParser.includes(name) ? "parser" : "later" });
  }
  parts.push({ name: "scan", source: await joined(eager), role: "scan" });
  return { parts, inputs: Object.keys(metafile.inputs) };
}

export async function bundleApi(outfile: string): Promise<void> {
  await build({ ...COMMON, entryPoints: ["src/api.ts"], format: "cjs", outfile });
}
