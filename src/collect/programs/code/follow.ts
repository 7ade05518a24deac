import { probes } from "../../../catalogue/probes.ts";
import { endpointsAmong, searchStringsIn } from "../../../process/endpoints.ts";
import { isUnder } from "../../../util/text.ts";
import type { ProgramSearch } from "../program-search.ts";
import type { Folders } from "./folders.ts";
import type { Language, Load } from "./language.ts";

const { codeFiles: MAX_CODE_FILES } = probes.collection.limits;
/** Python, JavaScript and TypeScript files, except declarations and tests. */
const SOURCE_FILE = /(?<!\.d|\.test)\.(?:py|[cm]?[jt]s)$/;

/** The result of searching an interpreted program and the code that it loads. */
export interface FollowedCode {
  found: string[];
  /** The first file that holds an endpoint. */
  foundIn?: string;
  /** The files that were read. */
  paths: string[];
  /** Every file that the program is certain to load was found and read. */
  isComplete: boolean;
}

/** Code that is given on the command line, and so has no file. */
interface InlineCode {
  text: string;
  folder: string;
}

/**
 * Searches a program and the code that it loads, breadth first, until one file holds an endpoint.
 * Every load in the program's own package is followed. A dependency's lazy loads of other packages are not: they are
 * its optional features, and would lead to everything that is installed.
 */
export class CodeFollower {
  private readonly queue: Set<string>;
  private readonly ownPackages: Set<string | undefined>;
  private readonly wholePackages = new Set<string>();
  private readonly found = new Set<string>();
  private readonly paths: string[] = [];
  private isComplete = true;

  constructor(
    private readonly entries: readonly string[],
    private readonly language: Language,
    private readonly search: ProgramSearch,
    private readonly folders: Folders,
  ) {
    this.queue = new Set(entries);
    this.ownPackages = new Set(entries.map(language.packageOf));
  }

  async follow(inline?: InlineCode): Promise<FollowedCode> {
    if (inline) this.searchInline(inline);
    if (endpointsAmong(this.found).length) return this.result(this.isComplete);
    for (const file of this.queue) {
      if (this.paths.length >= MAX_CODE_FILES) return this.result(false);
      const loads = await this.searchFile(file);
      if (!loads) continue;
      if (endpointsAmong(this.found).length) return this.result(false, file);
      if (this.search.isSpent) return this.result(false);
      this.enqueue(loads, file);
    }
    return this.result(this.isComplete);
  }

  private result(isComplete: boolean, foundIn?: string): FollowedCode {
    return { found: [...this.found], foundIn, paths: this.paths, isComplete };
  }

  private searchInline({ text, folder }: InlineCode): void {
    for (const needle of searchStringsIn(text)) this.found.add(needle);
    this.enqueue(this.language.loadsIn(text.replaceAll(/; */g, "\n")), `${folder}/-`);
  }

  /** Returns the file's loads, or undefined if it is a copy of guestscope. */
  private async searchFile(file: string): Promise<Load[] | undefined> {
    this.paths.push(file);
    const loads: Load[] = [];
    const isText = this.language.ending.test(file) || this.entries.includes(file);
    const collectLoads = (text: string): number => loads.push(...this.language.loadsIn(text));
    const { status, found = [] } = await this.search.search(file, isText ? collectLoads : undefined);
    if (status === "self") return undefined;
    for (const needle of found) this.found.add(needle);
    // The imports in compiled Python are not parsed.
    if (status !== "ok" || file.endsWith(".pyc")) this.isComplete = false;
    return loads;
  }

  private enqueue(loads: readonly Load[], from: string): void {
    const packageFolder = this.language.packageOf(from);
    const isOwnCode = packageFolder === undefined || this.ownPackages.has(packageFolder);
    for (const load of loads) {
      if (load.name !== undefined) this.enqueueNamed(load, from, packageFolder, isOwnCode);
      // A computed name could be any file of the package. A script outside a package could load anything at all.
      else if (!packageFolder) this.isComplete = false;
      else if (isOwnCode) this.enqueuePackage(packageFolder);
    }
  }

  private enqueueNamed(load: Load, from: string, packageFolder: string | undefined, isOwnCode: boolean): void {
    const refusalsBefore = this.folders.refusals;
    const files = this.language.resolve(load, from);
    const wasRefused = this.folders.refusals > refusalsBefore;
    if (!files && isOwnCode && (load.when === "always" || wasRefused)) this.isComplete = false;
    const isFollowed = load.when === "lazy" ? isOwnCode : load.when !== "types";
    for (const file of files ?? []) {
      // A package that loads its own parts on demand often imports them only for the type checker.
      const isSamePackage = packageFolder !== undefined && isUnder(file, packageFolder);
      if (isFollowed || isSamePackage) this.queue.add(file);
    }
  }

  private enqueuePackage(folder: string): void {
    if (this.wholePackages.has(folder)) return;
    this.wholePackages.add(folder);
    for (const file of this.folders.codeIn(folder, SOURCE_FILE)) this.queue.add(file);
  }
}
