import { splitWords } from "../util/text.ts";

interface GoBuildInfo {
  go: string;
  module?: string;
  version?: string;
  dependencies: { name: string; version: string }[];
}

const HEADER_BYTES = 32;
const FLAGS_OFFSET = 15;
const STRINGS_INLINE = 2;

/** Reads a string that is preceded by its length as a varint. */
function stringAt(data: Buffer, start: number): [text: string, end: number] {
  let [length, at] = [0, start];
  for (let shift = 0; shift < 28; shift += 7) {
    const byte = data[at++] ?? 0;
    length |= (byte & 0x7f) << shift;
    if (byte < 0x80) break;
  }
  return [data.toString("latin1", at, at + length), at + length];
}

/** The block that Go 1.18 and later writes into a program. Its build settings can hold secrets, and are not read. */
export function parseGoBuildInfo(data: Buffer): GoBuildInfo | undefined {
  const [go, end] = stringAt(data, HEADER_BYTES);
  if (!((data[FLAGS_OFFSET] ?? 0) & STRINGS_INLINE) || !go.startsWith("go1.")) return undefined;
  // dep<TAB>golang.org/x/net<TAB>v0.23.0<TAB>h1:...
  const rows = stringAt(data, end)[0]
    .split("\n")
    .map((line) => line.split("\t"));
  const [, module, version] = rows.find(([kind]) => kind === "mod") ?? [];
  const dependencies = rows.flatMap(([kind, name, version]) =>
    kind === "dep" && name && version ? { name, version } : [],
  );
  return { go: splitWords(go)[0] ?? go, module, version, dependencies };
}
