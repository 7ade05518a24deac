import { posix } from "node:path";
import { isRefusal } from "../../../model/outcome.ts";
import type { Files } from "../../files.ts";

const MAX_FILES_IN_PACKAGE = 2000;
/** A name with a dot is taken for a file, which saves a stat for each entry. */
const NOT_CODE_FOLDER = /\.|^(?:node_modules|__pycache__|tests?|examples?|docs?)$/;

/** Caches directory listings, since resolving imports asks about the same folders thousands of times. */
export class Folders {
  private readonly listings = new Map<string, Set<string>>();
  /** How many listings were refused so far. A module that was not found may be in one of those folders. */
  refusals = 0;

  constructor(readonly files: Files) {}

  namesIn(folder: string): ReadonlySet<string> {
    let names = this.listings.get(folder);
    if (!names) {
      const listed = this.files.list(folder);
      names = new Set(listed.value);
      if (isRefusal(listed)) this.refusals++;
      else this.listings.set(folder, names);
    }
    return names;
  }

  has(path: string): boolean {
    return this.namesIn(posix.dirname(path)).has(posix.basename(path));
  }

  /** The code in a package, without its dependencies and tests. */
  codeIn(root: string, ending: RegExp): string[] {
    const code: string[] = [];
    const pending = [root];
    for (let i = 0; i < pending.length && code.length + pending.length < MAX_FILES_IN_PACKAGE; i++) {
      for (const name of this.namesIn(pending[i] as string)) {
        if (ending.test(name)) code.push(`${pending[i]}/${name}`);
        else if (!NOT_CODE_FOLDER.test(name)) pending.push(`${pending[i]}/${name}`);
      }
    }
    return code;
  }
}
