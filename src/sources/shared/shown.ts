import type { SourceId } from "../../catalogue/generated/source-ids.ts";
import { SPECS } from "../../catalogue/generated/source-specs.ts";
import type { Sources } from "../../model/sources.ts";
import { CUT_MARK } from "../../redact/values.ts";
import { unique } from "../../util/text.ts";
import type { FileFacts } from "./file-facts.ts";

/** A command, and lines that it prints in the box. `...` marks a cut, and a mask stands for what was redacted. */
export interface ConsoleBlock {
  command: string;
  lines: string[];
}

/** What a source's `show` is given. */
export interface ShowInput {
  sources: Sources;
  /** The values that the claim rests on. With none, it shows what matters most. */
  quoted: readonly string[];
  /** Its lines were read from the box itself. A transcript's may have been cut, or printed by another tool. */
  isExact: boolean;
}

export type Show = (view: ShowInput) => (ConsoleBlock | undefined | false | "" | 0)[];

/** A capture keeps single spaces only. */
export const SQUEEZED = String.raw`| tr -s ' \t' ' '`;

const MAX_LINES = 12;

/** Only such a word may stand in a command that a reader is asked to type. */
export function isTypable(word: string | undefined): word is string {
  return word !== undefined && /^[\w/.][\w./@:+-]*$/.test(word);
}

/** The lines that matter, in their order, with a mark wherever others may lie between them. */
export function withCuts(lines: readonly string[], matters: (line: string) => boolean, isWhole = true): string[] {
  const kept = new Set(lines.flatMap((line, i) => (matters(line) ? i : [])).slice(0, MAX_LINES));
  if (!kept.size) return [];
  const marked = lines.flatMap((line, i) => (kept.has(i) ? (isWhole ? line : [CUT_MARK, line, CUT_MARK]) : CUT_MARK));
  return marked.filter((line, i) => line !== CUT_MARK || marked[i - 1] !== CUT_MARK);
}

export function holdsAny(quoted: readonly string[]): (line: string) => boolean {
  return (line) => !quoted.length || quoted.some((text) => line.includes(text));
}

/** For a source whose lines are stored as its command prints them. */
export function shownAs(id: SourceId, command: string): Show {
  return ({ sources }) => [{ command, lines: sources.lines(id).slice(0, MAX_LINES) }];
}

/** `grep` on some files of sysfs, each a path and its value. */
export function shownFiles(files: readonly [path: string, value: string | undefined][]): ConsoleBlock | undefined {
  const known = files.filter(([path, value]) => isTypable(path) && value).slice(0, MAX_LINES);
  const command = `grep -H . ${known.map(([path]) => path).join(" ")}`;
  return known.length ? { command, lines: known.map((file) => file.join(":")) } : undefined;
}

/** `ls` on paths that are known to be there. */
export function shownPaths(paths: readonly (string | undefined)[]): ConsoleBlock | undefined {
  const lines = unique(paths.filter(isTypable)).sort().slice(0, MAX_LINES);
  return lines.length ? { command: `ls -1d ${lines.join(" ")}`, lines } : undefined;
}

/** `stat` on files whose modes are known. */
export function shownModes(given: readonly Pick<FileFacts, "path" | "mode" | "uid">[]): ConsoleBlock | undefined {
  const files = given.filter(({ path, mode }) => isTypable(path) && mode).slice(0, 5);
  const command = `stat -L -c '%a %u %n' ${files.map(({ path }) => path).join(" ")}`;
  return files.length ? { command, lines: files.map(({ mode, uid, path }) => `${mode} ${uid} ${path}`) } : undefined;
}

/** For a source that stores its file as it is. */
export function shownWithCat(id: SourceId): Show {
  return shownAs(id, `cat ${SPECS[id].paths[0]}`);
}
