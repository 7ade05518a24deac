import { probes } from "../../catalogue/probes.ts";
import { SEARCH_STRINGS } from "../../process/endpoints.ts";
import { type Sign, signsAmong, VOCABULARY } from "../../process/vocabulary.ts";

const OWN_NAME = "guestscope";
const { endpoints, runtimes } = probes.inference;
/** A Rust binary holds its dependencies' paths, such as `registry/src/index-6f17d22b/tokio-1.38.0/src/lib.rs`. */
const CRATE_ANCHOR = "registry/src/";
const CRATE = /^[^/]+\/([a-z][a-z0-9_-]*?)-([0-9]+\.[0-9]+(?:\.[0-9]+)?)/;
const MAX_CRATES = 1000;
/** Go's build information starts with the byte 0xff and then this text. */
const GO_ANCHOR = " Go buildinf:";
const MAX_GO_BLOCKS = 4;
/** Carried into the next chunk: more than any needle or crate path, and a multiple of four. */
export const OVERLAP_BYTES = 160;
/** A kilobyte of compressed data holds about 251 of the 256 byte values. Machine code seldom reaches 200. */
const SAMPLE_BYTES = 1024;
const COMPRESSED_BYTE_VALUES = 240;
/** An ordinary binary may hold compressed debugging data or web pages, but not this much. */
const PACKED_SHARE = 0.5;
/** A small program may be mostly the web page that it serves, so this much of any file is taken to be plain. */
const PLAIN_BYTES = 512 * 1024;

/** Bun and .NET may store text as UTF-16. With a NUL between its characters, a string matches either byte order. */
function asUtf16(text: string): string {
  return text.split("").join("\0");
}

export function basicNeedles(): string[] {
  const others = [...Object.values(runtimes).flat(), CRATE_ANCHOR, GO_ANCHOR, OWN_NAME];
  return [...SEARCH_STRINGS, ...endpoints.map(asUtf16), ...others];
}

export function allNeedles(): string[] {
  return [...basicNeedles(), ...VOCABULARY, ...VOCABULARY.map(asUtf16)];
}

interface Crate {
  name: string;
  version: string;
}

/** What a file holds. */
export interface Contents {
  found: string[];
  /** Missing if the vocabulary was not sought. */
  signs?: Sign[];
  bytes: number;
  /** Most of it is compressed, so its strings cannot be seen. */
  isPacked: boolean;
  runtime?: string;
  crates: Crate[];
  /** Where Go's build block may start. */
  goInfoAt: number[];
  mentionsGuestscope: boolean;
}

function looksCompressed(data: Buffer): boolean {
  const middle = data.length >>> 1;
  const isSeen = new Uint8Array(256);
  for (const byte of data.subarray(middle, middle + SAMPLE_BYTES)) isSeen[byte] = 1;
  return isSeen.filter(Boolean).length >= COMPRESSED_BYTE_VALUES;
}

/** Gathers what is found in one file, chunk by chunk. */
export class ContentsBuilder {
  readonly strings = new Set<string>();
  private readonly crates = new Map<string, Crate>();
  private readonly goInfoAt: number[] = [];
  private bytes = 0;
  private compressedBytes = 0;

  /** `start` is the chunk's position in the file. */
  addChunk(data: Buffer, start: number, isBinary: boolean): void {
    this.bytes = start + data.length;
    if (isBinary && this.bytes > PLAIN_BYTES && looksCompressed(data)) this.compressedBytes += data.length;
  }

  addMatch(needle: string, position: number, data: Buffer, start: number): void {
    this.strings.add(needle);
    if (needle === GO_ANCHOR && data[position - 1] === 0xff && this.goInfoAt.length < MAX_GO_BLOCKS)
      this.goInfoAt.push(start + position - 1);
    if (needle === CRATE_ANCHOR && this.crates.size <= MAX_CRATES)
      this.addCrate(data.toString("latin1", position + needle.length, position + OVERLAP_BYTES));
  }

  /** `path` follows `CRATE_ANCHOR`. It may be cut at the end of a chunk, so the longest version of a crate is kept. */
  private addCrate(path: string): void {
    const [, name, version] = CRATE.exec(path) ?? [];
    if (name && version && version.length >= (this.crates.get(name)?.version.length ?? 0))
      this.crates.set(name, { name, version });
  }

  contents(hasVocabulary: boolean): Contents {
    const { crates, goInfoAt, bytes } = this;
    const strings = new Set([...this.strings].map((needle) => needle.replaceAll("\0", "")));
    return {
      found: SEARCH_STRINGS.filter((needle) => strings.has(needle)),
      signs: hasVocabulary ? signsAmong(strings) : undefined,
      bytes,
      isPacked: this.compressedBytes > bytes * PACKED_SHARE,
      runtime: Object.entries(runtimes).find(([, signs]) => signs.some((sign) => strings.has(sign)))?.[0],
      crates: [...crates.keys()].sort().flatMap((name) => crates.get(name) ?? []),
      goInfoAt,
      mentionsGuestscope: strings.has(OWN_NAME),
    };
  }
}
