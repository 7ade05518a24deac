import { probes } from "../../catalogue/generated/probes.ts";
import type { Status } from "../../model/types.ts";
import { SEARCH_STRINGS } from "../../process/endpoints.ts";
import type { Files } from "../files.ts";
import { StringSearch } from "./string-search.ts";

export interface SearchBudget {
  bytes: number;
  seconds: number;
}

/** For all programs together. */
export function searchBudget({
  searchSeconds = probes.collection.limits.searchSeconds,
}: {
  searchSeconds?: number;
}): SearchBudget {
  return { bytes: 2 * 1024 ** 3, seconds: searchSeconds };
}

/** How guestscope's own bundle starts. It holds every string that is sought, under whatever name it was copied. */
const OWN_BANNER = /^#!\/usr\/bin\/env node\r?\n\/\/ guestscope /;
const OWN_NAME = "guestscope";

const { runtimes } = probes.inference;
/** Rust compiles the source paths of its dependencies in. */
const CRATE_ANCHOR = "registry/src/";
const CRATE = /^[^/]+\/([a-z][a-z0-9_-]*?)-([0-9]+\.[0-9]+(?:\.[0-9]+)?)/;
const MAX_CRATES = 1000;
/** It follows one byte that is not text. */
const GO_ANCHOR = " Go buildinf:";
const CHUNK_BYTES = 256 * 1024;
/** Carried into the next chunk: more than any needle or crate path, and a multiple of four. */
const OVERLAP = 160;
const PAUSE_MS = 80;

export interface SearchResult {
  status: Status | "self";
  found?: string[];
  runtime?: string;
  crates?: { name: string; version: string }[];
  /** Where Go's build block may start. */
  goInfoAt?: number[];
  namesUs?: boolean;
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
  private pausedAt = Date.now();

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
    if (!this.results.has(path)) this.results.set(path, await this.search(openAs));
    return this.results.get(path) as SearchResult;
  }

  /** `onText` is given the file piece by piece. */
  async search(path: string, onText?: (text: string) => void): Promise<SearchResult> {
    const found = new Set<string>();
    const crates = new Map<string, { name: string; version: string }>();
    const goInfoAt: number[] = [];
    let status: Status = "ok";
    for (const chunk of this.files.chunks(path, this.buffer, OVERLAP)) {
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
        if (needle === GO_ANCHOR && data[position - 1] === 0xff && goInfoAt.length < 4)
          goInfoAt.push(start + position - 1);
        if (needle !== CRATE_ANCHOR || crates.size > MAX_CRATES) return;
        const [, name, version] =
          CRATE.exec(data.toString("latin1", position + needle.length, position + OVERLAP)) ?? [];
        if (name && version && version.length >= (crates.get(name)?.version.length ?? 0))
          crates.set(name, { name, version });
      });
      onText?.(data.toString("latin1"));
      await this.letSpinnerTurn();
    }
    return {
      status,
      found: SEARCH_STRINGS.filter((needle) => found.has(needle)),
      runtime: Object.entries(runtimes).find(([, signs]) => signs.some((sign) => found.has(sign)))?.[0],
      crates: [...crates.keys()].sort().flatMap((name) => crates.get(name) ?? []),
      goInfoAt,
      namesUs: found.has(OWN_NAME),
    };
  }

  private async letSpinnerTurn(): Promise<void> {
    if (Date.now() - this.pausedAt < PAUSE_MS) return;
    await new Promise(setImmediate);
    this.pausedAt = Date.now();
  }
}
