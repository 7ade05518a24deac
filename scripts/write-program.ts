import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { brotliCompressSync } from "node:zlib";
import { type Part, version } from "./parts.ts";

type Stored = [name: string, contents: string | Buffer];

// These two lines are how a scan knows a copy of itself. See OWN_BANNER.
const BANNER = `#!/usr/bin/env node\n// guestscope ${version}, MIT licence. The notices of the libraries in it are in licences.txt.`;
const LAUNCHER = readFileSync("bin/guestscope.cjs", "utf8");
const LOADER = LAUNCHER.slice(LAUNCHER.indexOf("// The loader."));

/** V8's cache of a part. Only the Node that built it can use it; any other compiles the source. */
function bytecodeOf({ name, source }: Part): Stored {
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename: name });
  // A cache is accepted only under the flags that it was saved with.
  setFlagsFromString("--lazy");
  return [`${name}.${process.version}-${process.platform}-${process.arch}.bytecode`, script.createCachedData()];
}

/** V8 skips a comment in half the time that it takes to read a string. */
function shelve(stored: readonly Stored[]): string {
  let shelf = "function shelf() {\n";
  const places: Record<string, [number, number]> = {};
  for (const [name, contents] of stored) {
    const text = typeof contents === "string" ? contents : contents.toString("base64");
    if (/[^ -~\t]/.test(text)) throw new Error(`${name} does not fit on one ASCII line`);
    shelf += `// ${name}\n// `;
    places[name] = [shelf.length, shelf.length + text.length];
    shelf += `${text}\n`;
  }
  return `${shelf}}
const places = ${JSON.stringify(places)};
const shelved = String(shelf);
const has = (name) => name in places;
const textOf = (name) => shelved.slice(...places[name]);
const bytesOf = (name) => Buffer.from(textOf(name), "base64");`;
}

/** The form to copy into a box. Node reads all of it at each start, so what a scan does not need is kept small. */
export function writeOneFile(outfile: string, parts: readonly Part[]): void {
  const stored = parts.flatMap((part): Stored[] => {
    const { name, source, role } = part;
    if (role === "later") return [[`${name}.br`, brotliCompressSync(source)]];
    return role === "scan" ? [[name, source], bytecodeOf(part)] : [[name, source]];
  });
  writeFileSync(outfile, `${BANNER}\n${shelve(stored)}\n${LOADER}`);
  chmodSync(outfile, 0o755);
}

/** The form that the launcher runs. A command reads only the parts that it uses. */
export function writeFolder(folder: string, parts: readonly Part[]): void {
  const stored = parts.flatMap((part): Stored[] => {
    const plain: Stored = [part.name, part.source];
    return part.role === "scan" || part.role === "parser" ? [plain, bytecodeOf(part)] : [plain];
  });
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [name, contents] of stored) writeFileSync(join(folder, name), contents);
}
