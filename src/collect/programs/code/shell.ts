import { posix } from "node:path";
import type { Folders } from "./folders.ts";
import type { Language, Load } from "./language.ts";

// . ./lib.sh, or: then source "$HOME/env.sh"
const SOURCED = /(?:^|[;&|] |\b(?:do|then|else) )[ \t]*(?:\.|source) +["']?([^\s"';&|]+)/gm;
const SCRIPT = /\.(?:ba)?sh$/;

/** Follows the files that a script sources. If a path holds a variable, the file is looked for beside the script. */
export function shell(folders: Folders): Language {
  return {
    loadsIn: (text) => Array.from(text.matchAll(SOURCED), ([, name]): Load => ({ name, when: "optional" })),
    resolve({ name = "" }, from) {
      const path = posix.resolve(posix.dirname(from), name.includes("$") ? posix.basename(name) : name);
      // Other files that are sourced hold settings, and may hold secrets.
      return SCRIPT.test(path) && folders.has(path) ? [path] : undefined;
    },
    packageOf: () => undefined,
    libraryPath: "shell",
    ending: SCRIPT,
  };
}
