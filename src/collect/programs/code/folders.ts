import { posix } from "node:path";
import { isRefusal } from "../../../model/outcome.ts";
import type { Files } from "../../files.ts";

const MAX_FILES_IN_PACKAGE = 2000;

/** Remembers listings, since resolving imports asks about the same folders thousands of times. */
export class Folders {
  private readonly listings = new Map<string, Set<string>>();
  /** How many listings were refused so far. What was not found may lie in one. */
  refusals = 0;

  constructor(readonly files: Files) {}

  namesIn(folder: string): ReadonlySet<string> {
    let names = this.listings.get(folder);
    if (!names) {
      const listed = this.files.list(folder);
      if (isRefusal(listed)) this.refusals++;
      names = new Set(listed.value);
      if (!isRefusal(listed)) this.listings.set(folder, names);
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
        else if (!/\.|^(?:node_modules|__pycache__|tests?|examples?|docs?)$/.test(name))
          pending.push(`${pending[i]}/${name}`);
      }
    }
    return code;
  }
}
