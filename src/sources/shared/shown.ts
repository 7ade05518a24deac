import { type SourceId, SPECS } from "../../catalogue/probes.ts";
import type { Sources } from "../../model/records.ts";
import { CUT_MARK } from "../../redact/values.ts";
import { unique } from "../../util/text.ts";
import { type FileFacts, type FileRecord, fileFacts } from "./file-facts.ts";

/** A command, and the lines that it prints in the box. `...` marks where text was left out. */
export interface ConsoleBlock {
  command: string;
  lines: string[];
  /** What to say beside the line of the same index. */
  comments?: (string | undefined)[];
}

/** What a source's `show` is given. */
export interface ShowInput {
  sources: Sources;
  /** The values that the report cites as evidence. If empty, `show` picks the most useful lines. */
  quoted: readonly string[];
}

/** Falsy items and blocks with no lines are dropped, so an item can be written as `condition && block`. */
export type Show = (input: ShowInput) => (ConsoleBlock | undefined | false | "" | 0)[];

const MAX_LINES = 12;
const MAX_FILES = 3;

/** Whether a collected word needs no quoting. Only such words may go in a command, which readers may run. */
export function isShellSafe(word: string | undefined): word is string {
  return word !== undefined && /^[\w/.][\w./@:+-]*$/.test(word);
}

/** The wanted lines, with `...` in place of the rest. If `lines` is itself incomplete, `...` surrounds each line. */
export function excerpt(lines: readonly string[], isWanted: (line: string) => boolean, isComplete = true): string[] {
  const kept = new Set(lines.flatMap((line, i) => (isWanted(line) ? i : [])).slice(0, MAX_LINES));
  if (!kept.size) return [];
  const marked = lines.flatMap((line, i) => {
    if (!kept.has(i)) return CUT_MARK;
    return isComplete ? line : [CUT_MARK, line, CUT_MARK];
  });
  return marked.filter((line, i) => line !== CUT_MARK || marked[i - 1] !== CUT_MARK);
}

/** A test for `excerpt` that accepts lines with a quoted value in them, or every line if nothing is quoted. */
export function containsAny(quoted: readonly string[]): (line: string) => boolean {
  return (line) => !quoted.length || quoted.some((text) => line.includes(text));
}

/** `cat` on each of some files that hold one value, as in sysfs. */
export function catBlocks(files: readonly [path: string, value: string | undefined][]): ConsoleBlock[] {
  return files
    .slice(0, MAX_FILES)
    .flatMap(([path, value]) => (isShellSafe(path) && value ? { command: `cat ${path}`, lines: [value] } : []));
}

/** Lines up cells in columns, as ps and lsblk do. The last is not padded. */
export function inColumns(rows: readonly string[][]): string[] {
  const widthOf = (i: number): number => Math.max(...rows.map((row) => row[i]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widthOf(i)))
      .join("  ")
      .trimEnd(),
  );
}

/** `ls -d` on paths that are known to exist. */
export function lsBlock(paths: readonly (string | undefined)[]): ConsoleBlock | undefined {
  const lines = unique(paths.filter(isShellSafe)).sort().slice(0, MAX_LINES);
  return lines.length ? { command: `ls -d ${lines.join(" ")}`, lines } : undefined;
}

/** `stat` on files whose modes are known. */
export function statBlock(given: readonly Pick<FileFacts, "path" | "mode" | "uid">[]): ConsoleBlock | undefined {
  const files = given.filter(({ path, mode }) => isShellSafe(path) && mode).slice(0, 5);
  const command = `stat -L -c '%a %u %n' ${files.map(({ path }) => path).join(" ")}`;
  return files.length ? { command, lines: files.map(({ mode, uid, path }) => `${mode} ${uid} ${path}`) } : undefined;
}

/** For a source of file records: `stat` on the files that the report cites. */
export function showQuotedFiles(record: FileRecord): Show {
  return ({ sources, quoted }) => [statBlock(fileFacts(sources, record).filter(({ path }) => quoted.includes(path)))];
}

/** For a source whose lines are stored as its command prints them. By default that is `cat` of its file. */
export function showStoredLines(id: SourceId, command = `cat ${SPECS[id].paths[0]}`): Show {
  return ({ sources }) => [{ command, lines: sources.lines(id).slice(0, MAX_LINES) }];
}
