import { baseName, splitWords } from "../../util/text.ts";
import { filesIn, type Step } from "./commands.ts";
import { recordListing } from "./known-forms.ts";
import type { LineReader } from "./parse-context.ts";

/** Three of these in one folder show that it is the root. */
const ROOT_FOLDERS = ["bin", "dev", "etc", "proc", "sys", "usr", "var"];
const MAX_NAMES = 2000;

/** What `ls` prints, in columns or in the long form. */
export function lsReply(step: Step): LineReader {
  const paths = filesIn(step);
  const [only = step.folder ?? "?"] = paths;
  // Undefined where it is not known, as for `~`.
  let folder = paths.length < 2 && only.startsWith("/") ? only.replace(/\/+$/, "") : undefined;
  const unplaced: string[] = [];
  return (text, { builder }) => {
    if (/^total \d[\d.,]*\w?$/.test(text)) return true;
    if (/^\S+:$/.test(text)) {
      folder = text.startsWith("/") ? text.slice(0, -1).replace(/\/+$/, "") : undefined;
      if (folder) recordListing("", [folder], builder);
      return true;
    }
    const long = /^[-dlcbsp][-rwxsStT]{9}[.+@]? +\d+ /.test(text)
      ? splitWords(text.split(" -> ")[0] ?? "").at(-1)
      : undefined;
    // ls puts two spaces between names, which a sentence does not. xargs and tr put one.
    const shown = long ? [long] : text.split(step.pipe && /xargs|tr |paste/.test(step.pipe) ? /\s+/ : / {2,}|\t/);
    if (shown.length > MAX_NAMES || shown.some((name) => /\s/.test(name))) return false;
    const names = shown.map((name) => name.replace(/[/*@]$/, ""));
    if (folder === undefined && only === "?" && unplaced.length < MAX_NAMES) {
      unplaced.push(...names);
      if (ROOT_FOLDERS.filter((name) => unplaced.includes(name)).length > 2) {
        folder = "";
        recordListing(folder, unplaced, builder);
      }
    }
    for (const path of names.filter((name) => name.startsWith("/")))
      recordListing(path.replace(/\/[^/]*$/, ""), [baseName(path)], builder);
    const relative = names.filter((name) => !name.startsWith("/"));
    if (folder !== undefined) recordListing(folder, relative, builder);
    return true;
  };
}
