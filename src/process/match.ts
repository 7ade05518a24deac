import { anyOf } from "../util/glob.ts";
import { memoize } from "../util/memo.ts";
import { compact, splitWords, unique } from "../util/text.ts";
import { entryIndex } from "./argv.ts";
import { programName } from "./program-class.ts";

interface NamedProcess {
  name: string;
  args?: string;
  exe?: string;
  program?: { code?: string };
}

/** The ways to write a process: as it was started, and from its bare name, executable, script or code on. */
export function commandSpellings({ args, exe, name, program }: NamedProcess): string[] {
  const argv = splitWords(args ?? name);
  const entry = entryIndex(argv);
  const from = (start: number, first = argv[start] ?? ""): string[] => {
    const rest = start + 1 < argv.length ? ` ${argv.slice(start + 1).join(" ")}` : "";
    return [first + rest, programName(first) + rest];
  };
  return unique(
    compact([
      ...from(0),
      ...(exe ? from(0, exe) : []),
      ...(entry > 0 ? from(entry) : []),
      // Not by its bare name, which is often just cli.js or main.py.
      program?.code && from(Math.max(0, entry), program.code)[0],
    ]),
  );
}

/** For a process among the facts, which several steps of the analysis ask about. */
export const cachedSpellings = memoize((process: NamedProcess) => commandSpellings(process));

/** A pattern for a command also matches it with more arguments. */
export const anyCommand = memoize((patterns: readonly string[]) =>
  anyOf(patterns.flatMap((pattern) => [pattern, `${pattern} *`])),
);

export function matchesProcess(patterns: readonly string[], commands: readonly string[]): boolean {
  return commands.some(anyCommand(patterns));
}
