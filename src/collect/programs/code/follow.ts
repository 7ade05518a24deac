import { probes } from "../../../catalogue/probes.ts";
import { endpointsAmong, searchStringsIn } from "../../../process/endpoints.ts";
import { isUnder, unique } from "../../../util/text.ts";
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

/**
 * Searches a program and the code that it loads, breadth first, until one file holds an endpoint.
 * Every load in the program's own package is followed. A dependency's lazy loads of other packages are not: they are
 * its optional features, and would lead to everything that is installed. `inline` is code from the command line.
 */
export async function followCode(
  entries: readonly string[],
  language: Language,
  search: ProgramSearch,
  folders: Folders,
  inline?: { text: string; folder: string },
): Promise<FollowedCode> {
  const queue = new Set(entries);
  const ownPackages = new Set(entries.map(language.packageOf));
  const wholePackages = new Set<string>();
  const code: FollowedCode = { found: searchStringsIn(inline?.text ?? ""), paths: [], isComplete: true };

  /** Returns the file's loads, or undefined if it is a copy of guestscope. */
  async function searchFile(file: string): Promise<Load[] | undefined> {
    code.paths.push(file);
    const loads: Load[] = [];
    const isText = language.ending.test(file) || entries.includes(file);
    const collectLoads = (text: string): number => loads.push(...language.loadsIn(text));
    const { status, found = [] } = await search.search(file, isText ? collectLoads : undefined);
    if (status === "self") return undefined;
    code.found = unique([...code.found, ...found]);
    // The imports in compiled Python are not parsed.
    if (status !== "ok" || file.endsWith(".pyc")) code.isComplete = false;
    return loads;
  }

  function enqueue(loads: readonly Load[], from: string): void {
    const packageFolder = language.packageOf(from);
    const isOwnCode = packageFolder === undefined || ownPackages.has(packageFolder);
    for (const load of loads) {
      if (load.name !== undefined) enqueueNamed(load, from, packageFolder, isOwnCode);
      // A computed name could be any file of the package. A script outside a package could load anything at all.
      else if (!packageFolder) code.isComplete = false;
      else if (isOwnCode) enqueuePackage(packageFolder);
    }
  }

  function enqueueNamed(load: Load, from: string, packageFolder: string | undefined, isOwnCode: boolean): void {
    const refusalsBefore = folders.refusals;
    const files = language.resolve(load, from);
    const wasRefused = folders.refusals > refusalsBefore;
    if (!files && isOwnCode && (load.when === "always" || wasRefused)) code.isComplete = false;
    const isFollowed = load.when === "lazy" ? isOwnCode : load.when !== "types";
    for (const file of files ?? []) {
      // A package that loads its own parts on demand often imports them only for the type checker.
      const isSamePackage = packageFolder !== undefined && isUnder(file, packageFolder);
      if (isFollowed || isSamePackage) queue.add(file);
    }
  }

  function enqueuePackage(folder: string): void {
    if (wholePackages.has(folder)) return;
    wholePackages.add(folder);
    for (const file of folders.codeIn(folder, SOURCE_FILE)) queue.add(file);
  }

  if (inline) enqueue(language.loadsIn(inline.text.replaceAll(/; */g, "\n")), `${inline.folder}/-`);
  if (endpointsAmong(code.found).length) return code;
  for (const file of queue) {
    if (code.paths.length >= MAX_CODE_FILES) return { ...code, isComplete: false };
    const loads = await searchFile(file);
    if (!loads) continue;
    if (endpointsAmong(code.found).length) return { ...code, isComplete: false, foundIn: file };
    if (search.isSpent) return { ...code, isComplete: false };
    enqueue(loads, file);
  }
  return code;
}
