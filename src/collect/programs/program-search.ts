import { probes } from "../../catalogue/probes.ts";
import type { Status } from "../../model/capture.ts";
import { vocabularyIn } from "../../process/vocabulary.ts";
import type { Files } from "../files.ts";
import type { ReadSettings } from "../read-context.ts";
import { allNeedles, basicNeedles, type Contents, ContentsBuilder, OVERLAP_BYTES } from "./file-contents.ts";
import { NativeSearch, type StringSearch, WordSearch } from "./string-search.ts";

/** How guestscope's own bundle starts. A copy of it holds every search string, and must not be taken for a harness. */
const OWN_BANNER = /^#!\/usr\/bin\/env node\r?\n\/\/ guestscope /;
const CHUNK_BYTES = 256 * 1024;
const YIELD_EVERY_MS = 80;
/** Up to this many bytes, calling indexOf for each needle is faster than waiting for V8 to optimise the word loop. */
const NATIVE_SEARCH_BYTES = 2 * 1024 * 1024;

/** The limits for searching all programs together. */
interface SearchBudget {
  bytes: number;
  seconds: number;
}

export interface SearchResult extends Partial<Contents> {
  /** `self` means that the file is a copy of guestscope. */
  status: Status | "self";
}

type OnText = (text: string) => void;

export function searchBudget({ searchSeconds }: Pick<ReadSettings, "searchSeconds">): SearchBudget {
  return { bytes: 2 * 1024 ** 3, seconds: searchSeconds ?? probes.collection.limits.searchSeconds };
}

/** Streams programs through one buffer, within one budget. */
export class ProgramSearch {
  /** It leaves out the vocabulary, which would slow every scan of a box that has only a few small programs. */
  private nativeSearch?: StringSearch;
  private wordSearch?: StringSearch;
  private readonly buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  private readonly results = new Map<string, SearchResult>();
  private readonly deadline: number;
  private bytesSearched = 0;
  private yieldedAt = Date.now();

  constructor(
    private readonly files: Files,
    private readonly budget: SearchBudget,
  ) {
    this.deadline = Date.now() + budget.seconds * 1000;
  }

  get isSpent(): boolean {
    return this.bytesSearched >= this.budget.bytes || Date.now() > this.deadline;
  }

  /** The same binary is searched once, however many processes run it. */
  async searchOnce(path: string, openAs = path): Promise<SearchResult> {
    let result = this.results.get(path) ?? (await this.search(openAs));
    // /proc/PID/exe is gone once that process has exited, but others may run the same file.
    if (result.status === "absent" && openAs !== path) result = await this.search(path);
    this.results.set(path, result);
    return result;
  }

  /** Reads a binary again if it was among the first few, which are not searched for the vocabulary. */
  async addSigns(result: SearchResult, openAs: string): Promise<void> {
    if (result.signs || result.status !== "ok") return;
    this.wordSearch ??= new WordSearch(allNeedles());
    const { status, signs } = await this.search(openAs);
    Object.assign(result, { status, signs });
  }

  private needlesFor(path: string, firstChunk: Buffer): StringSearch {
    const bytes = firstChunk.length < CHUNK_BYTES ? firstChunk.length : (this.files.stat(path).value?.size ?? 0);
    if (this.bytesSearched + bytes > NATIVE_SEARCH_BYTES) this.wordSearch ??= new WordSearch(allNeedles());
    if (this.wordSearch) return this.wordSearch;
    this.nativeSearch ??= new NativeSearch(basicNeedles());
    return this.nativeSearch;
  }

  /** Given `onText`, the file is source code, and each chunk of it is passed on. */
  async search(path: string, onText?: OnText): Promise<SearchResult> {
    const builder = new ContentsBuilder();
    let needles: StringSearch | undefined;
    const result = (status: Status): SearchResult => ({
      status,
      ...builder.contents(Boolean(onText) || needles instanceof WordSearch),
    });
    for (const { status, value } of this.files.chunks(path, this.buffer, OVERLAP_BYTES)) {
      if (!value) return builder.strings.size ? result(status) : { status };
      if (!value.start && OWN_BANNER.test(value.data.toString("latin1", 0, 64))) return { status: "self" };
      if (this.isSpent) return result(this.bytesSearched >= this.budget.bytes ? "truncated" : "timeout");
      needles ??= this.needlesFor(path, value.data);
      this.searchChunk(value, needles, builder, onText);
      await this.yieldToEventLoop();
    }
    return result("ok");
  }

  private searchChunk(
    { data, start }: { data: Buffer; start: number },
    needles: StringSearch,
    builder: ContentsBuilder,
    onText: OnText | undefined,
  ): void {
    this.bytesSearched += data.length;
    builder.addChunk(data, start, !onText);
    needles.search(data, (needle, position) => builder.addMatch(needle, position, data, start));
    if (!onText) return;
    const text = data.toString("latin1");
    if (needles === this.nativeSearch) for (const word of vocabularyIn(text)) builder.strings.add(word);
    onText(text);
  }

  /** The reads are synchronous, so without this the spinner would freeze. */
  private async yieldToEventLoop(): Promise<void> {
    if (Date.now() - this.yieldedAt < YIELD_EVERY_MS) return;
    await new Promise(setImmediate);
    this.yieldedAt = Date.now();
  }
}
