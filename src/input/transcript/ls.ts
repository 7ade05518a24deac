import { baseName, splitWords } from "../../util/text.ts";
import { filesIn, type Step } from "./commands.ts";
import type { LineReader } from "./exchange.ts";
import { recordListing } from "./known-forms.ts";

/** Three of these in one folder show that it is the root. */
const ROOT_FOLDERS = ["bin", "dev", "etc", "proc", "sys", "usr", "var"];
const MOST_NAMES = 2000;

/** What `ls` prints, in columns or in the long form. */
export function lsReply(step: Step): LineReader {
  const paths = filesIn(step);
  const [only = step.folder ?? "?"] = paths;
  // Undefined where it is not known, as for `~`.
  let folder = paths.length < 2 && only.startsWith("/") ? only.replace(/\/+$/, "") : undefined;
  const unplaced: string[] = [];
  return (text, { draft }) => {
    if (/^total \d[\d.,]*\w?$/.test(text)) return true;
    if (/^\S+:$/.test(text)) {
      folder = text.startsWith("/") ? text.slice(0, -1).replace(/\/+$/, "") : undefined;
      if (folder) recordListing("", [folder], draft);
      return true;
    }
    const long = /^[-dlcbsp][-rwxsStT]{9}[.+@]? +\d+ /.test(text)
      ? splitWords(text.split(" -> ")[0] ?? "").at(-1)
      : undefined;
    // ls puts two spaces between names, which a sentence does not. xargs and tr put one.
    const shown = long ? [long] : text.split(step.pipe && /xargs|tr |paste/.test(step.pipe) ? /\s+/ : / {2,}|\t/);
    if (shown.length > MOST_NAMES || shown.some((name) => /\s/.test(name))) return false;
    const names = shown.map((name) => name.replace(/[/*@]$/, ""));
    if (folder === undefined && only === "?" && unplaced.length < MOST_NAMES) {
      unplaced.push(...names);
      if (ROOT_FOLDERS.filter((name) => unplaced.includes(name)).length > 2) {
        folder = "";
        recordListing(folder, unplaced, draft);
      }
    }
    for (const path of names.filter((name) => name.startsWith("/")))
      recordListing(path.replace(/\/[^/]*$/, ""), [baseName(path)], draft);
    if (folder !== undefined)
      recordListing(
        folder,
        names.filter((name) => !name.startsWith("/")),
        draft,
      );
    return true;
  };
}
