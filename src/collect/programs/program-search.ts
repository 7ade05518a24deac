import { probes } from "../../catalogue/probes.ts";
import type { Status } from "../../model/capture.ts";
import { SEARCH_STRINGS } from "../../process/endpoints.ts";
import type { Files } from "../files.ts";
import type { ReadSettings } from "../read-context.ts";
import { StringSearch } from "./string-search.ts";

/** How guestscope's own bundle starts. A copy of it holds every search string, and must not be taken for a harness. */
const OWN_BANNER = /^#!\/usr\/bin\/env node\r?\n\/\/ guestscope /;
const OWN_NAME = "guestscope";

const { runtimes } = probes.inference;
/** A Rust binary holds its dependencies' paths, such as `registry/src/index-6f17d22b/tokio-1.38.0/src/lib.rs`. */
const CRATE_ANCHOR = "registry/src/";
const CRATE = /^[^/]+\/([a-z][a-z0-9_-]*?)-([0-9]+\.[0-9]+(?:\.[0-9]+)?)/;
const MAX_CRATES = 1000;
/** Go's build information starts with the byte 0xff and then this text. */
const GO_ANCHOR = " Go buildinf:";
const MAX_GO_BLOCKS = 4;
const CHUNK_BYTES = 256 * 1024;
/** Carried into the next chunk: more than any needle or crate path, and a multiple of four. */
const OVERLAP_BYTES = 160;
const YIELD_EVERY_MS = 80;

/** The limits for searching all programs together. */
interface SearchBudget {
  bytes: number;
  seconds: number;
}

interface Crate {
  name: string;
  version: string;
}

export interface SearchResult {
  /** `self` means that the file is a copy of guestscope. */
  status: Status | "self";
  found?: string[];
  runtime?: string;
  crates?: Crate[];
  /** Where Go's build block may start. */
  goInfoAt?: number[];
  mentionsGuestscope?: boolean;
}

export function searchBudget({ searchSeconds }: Pick<ReadSettings, "searchSeconds">): SearchBudget {
  return { bytes: 2 * 1024 ** 3, seconds: searchSeconds ?? probes.collection.limits.searchSeconds };
}

/** `path` follows `CRATE_ANCHOR`. It may be cut at the end of a chunk, so the longest version of a crate is kept. */
function addCrate(path: string, crates: Map<string, Crate>): void {
  const [, name, version] = CRATE.exec(path) ?? [];
  if (name && version && version.length >= (crates.get(name)?.version.length ?? 0)) crates.set(name, { name, version });
}

/** Streams programs through one buffer, within one budget. */
export class ProgramSearch {
  private readonly needles = new StringSearch([
    ...SEARCH_STRINGS,
    ...Object.values(runtimes).flat(),
    CRATE_ANCHOR,
    GO_ANCHOR,
    OWN_NAME,
  ]);
  private readonly buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  private readonly results = new Map<string, SearchResult>();
  private readonly deadline: number;
  private bytesLeft: number;
  private yieldedAt = Date.now();

  constructor(
    private readonly files: Files,
    budget: SearchBudget,
  ) {
    this.deadline = Date.now() + budget.seconds * 1000;
    this.bytesLeft = budget.bytes;
  }

  get isSpent(): boolean {
    return this.bytesLeft <= 0 || Date.now() > this.deadline;
  }

  /** The same program is searched once, however many processes run it. */
  async searchOnce(path: string, openAs = path): Promise<SearchResult> {
    let result = this.results.get(path) ?? (await this.search(openAs));
    // /proc/PID/exe is gone once that process has exited, but others may run the same file.
    if (result.status === "absent" && openAs !== path) result = await this.search(path);
    this.results.set(path, result);
    return result;
  }

  /** `onText` is called with each chunk of the file. */
  async search(path: string, onText?: (text: string) => void): Promise<SearchResult> {
    const found = new Set<string>();
    const crates = new Map<string, Crate>();
    const goInfoAt: number[] = [];
    let status: Status = "ok";
    for (const chunk of this.files.chunks(path, this.buffer, OVERLAP_BYTES)) {
      if (!chunk.value) {
        if (!found.size) return { status: chunk.status };
        status = chunk.status;
        break;
      }
      const { data, start } = chunk.value;
      if (!start && OWN_BANNER.test(data.toString("latin1", 0, 64))) return { status: "self" };
      if (this.isSpent) {
        status = this.bytesLeft <= 0 ? "truncated" : "timeout";
        break;
      }
      this.bytesLeft -= data.length;
      this.needles.search(data, (needle, position) => {
        found.add(needle);
        if (needle === GO_ANCHOR && data[position - 1] === 0xff && goInfoAt.length < MAX_GO_BLOCKS)
          goInfoAt.push(start + position - 1);
        if (needle === CRATE_ANCHOR && crates.size <= MAX_CRATES)
          addCrate(data.toString("latin1", position + needle.length, position + OVERLAP_BYTES), crates);
      });
      onText?.(data.toString("latin1"));
      await this.yieldToEventLoop();
    }
    return {
      status,
      found: SEARCH_STRINGS.filter((needle) => found.has(needle)),
      runtime: Object.entries(runtimes).find(([, signs]) => signs.some((sign) => found.has(sign)))?.[0],
      crates: [...crates.keys()].sort().flatMap((name) => crates.get(name) ?? []),
      goInfoAt,
      mentionsGuestscope: found.has(OWN_NAME),
    };
  }

  /** The reads are synchronous, so without this the spinner would freeze. */
  private async yieldToEventLoop(): Promise<void> {
    if (Date.now() - this.yieldedAt < YIELD_EVERY_MS) return;
    await new Promise(setImmediate);
    this.yieldedAt = Date.now();
  }
}
