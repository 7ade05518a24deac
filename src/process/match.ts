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

/** The command lines that a pattern may match: as started, and from the base name, executable, script or code. */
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
      // The code's base name is left out, since it is often just cli.js or main.py.
      program?.code && from(Math.max(0, entry), program.code)[0],
    ]),
  );
}

/** `commandSpellings`, cached because several steps of the analysis ask about the same process. */
export const cachedSpellings = memoize((process: NamedProcess) => commandSpellings(process));

/** A matcher for command patterns. Each also matches the same command with more arguments. */
export const anyCommand = memoize((patterns: readonly string[]) =>
  anyOf(patterns.flatMap((pattern) => [pattern, `${pattern} *`])),
);

export function matchesProcess(patterns: readonly string[], commands: readonly string[]): boolean {
  return commands.some(anyCommand(patterns));
}
