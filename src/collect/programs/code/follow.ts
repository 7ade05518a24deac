import { probes } from "../../../catalogue/generated/probes.ts";
import { endpointsAmong, searchStringsIn } from "../../../process/endpoints.ts";
import { isUnder } from "../../../util/text.ts";
import type { ProgramSearch } from "../program-search.ts";
import type { Folders } from "./folders.ts";
import type { Language, Load } from "./language.ts";

const { codeFiles } = probes.collection.limits;

/** What the search of an interpreted program and the code that it loads gave. */
export interface Followed {
  found: string[];
  /** The first file that holds an endpoint. */
  holder?: string;
  /** The files that were read. */
  paths: string[];
  /** Everything that it surely loads was found and read. */
  isWhole: boolean;
}

/** Code that is given on the command line, and so has no file. */
export interface Inline {
  text: string;
  folder: string;
}

/**
 * Follows a program into the code that it loads, nearest first, until one file holds an endpoint.
 * From the program's own package every load is followed. A dependency's lazy loads of other packages are not: they are
 * its optional features, and would lead to all that is installed.
 */
export async function followCode(
  entries: readonly string[],
  inline: Inline | undefined,
  language: Language,
  search: ProgramSearch,
  folders: Folders,
): Promise<Followed> {
  const queue = new Set(entries);
  const ownPackages = new Set(entries.map(language.packageOf));
  const searchedWhole = new Set<string>();
  const found = new Set(inline && searchStringsIn(inline.text));
  const refusalsBefore = folders.refusals;
  let isWhole = true;

  function follow(loads: readonly Load[], from: string): void {
    const home = language.packageOf(from);
    const isOwn = ownPackages.has(home) || home === undefined;
    for (const load of loads) {
      if (load.name === undefined) {
        // A lone script has no package that would hold whatever it picks.
        if (!home) isWhole = false;
        if (!isOwn || !home || searchedWhole.has(home)) continue;
        searchedWhole.add(home);
        for (const file of folders.codeIn(home, /(?<!\.d|\.test)\.(?:py|[cm]?[jt]s)$/)) queue.add(file);
        continue;
      }
      const refusals = folders.refusals;
      const files = language.resolve(load, from);
      if (!files && isOwn && (load.when === "always" || folders.refusals > Math.max(refusals, refusalsBefore)))
        isWhole = false;
      for (const file of files ?? []) {
        // A package that loads its parts on demand often names them only for the type checker.
        const isWithin = home !== undefined && isUnder(file, home);
        if (isWithin || (load.when !== "types" && (isOwn || load.when !== "lazy"))) queue.add(file);
      }
    }
  }

  if (inline) follow(language.loadsIn(inline.text.replaceAll(/; */g, "\n")), `${inline.folder}/-`);
  const paths: string[] = [];
  for (const file of queue) {
    if (endpointsAmong(found).length) break;
    if (paths.length >= codeFiles) return { found: [...found], paths, isWhole: false };
    paths.push(file);
    const loads: Load[] = [];
    const isText = language.ending.test(file) || entries.includes(file);
    const result = await search.search(file, isText ? (text) => void loads.push(...language.loadsIn(text)) : undefined);
    if (result.status === "self") continue;
    for (const needle of result.found ?? []) found.add(needle);
    if (endpointsAmong(found).length) return { found: [...found], holder: file, paths, isWhole: false };
    // Compiled Python holds its imports in a form that is not read.
    if (result.status !== "ok" || file.endsWith(".pyc")) isWhole = false;
    if (search.isSpent) return { found: [...found], paths, isWhole: false };
    follow(loads, file);
  }
  return { found: [...found], paths, isWhole };
}
