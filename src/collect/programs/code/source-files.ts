import type { ProgramSearch, SearchResult } from "../program-search.ts";
import type { Language, Load } from "./language.ts";

/** The result of searching one file of an interpreted program. */
export interface SourceFile extends SearchResult {
  loads: Load[];
}

/** Reads each file once, however many programs load it. */
export class SourceFiles {
  private readonly searched = new Map<string, SourceFile>();

  constructor(private readonly search: ProgramSearch) {}

  /** Whether a file can still be had: the budget is not spent, or it was read before that. */
  canRead(path: string): boolean {
    return this.searched.has(path) || !this.search.isSpent;
  }

  /** Without a language the file is a compiled module, whose loads are not known. */
  async read(path: string, language: Pick<Language, "loadsIn"> | undefined): Promise<SourceFile> {
    let file = this.searched.get(path);
    if (!file) {
      const loads: Load[] = [];
      const result = await this.search.search(path, language && ((text) => loads.push(...language.loadsIn(text))));
      file = { ...result, loads };
      this.searched.set(path, file);
    }
    return file;
  }
}
