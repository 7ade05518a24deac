import { extname } from "node:path";
import { InputError } from "../util/errors.ts";
import { listOf } from "../util/text.ts";

export interface OutputOptions {
  format?: string;
  output?: string;
}

const BY_EXTENSION: Record<string, string> = {
  ".md": "md",
  ".json": "json",
  ".html": "html",
  ".xml": "junit",
  ".sarif": "sarif",
};

/** The format that --format names, or else the one that the extension of --output implies. */
export function formatOf<Choice extends string>(
  { format, output = "" }: OutputOptions,
  choices: readonly Choice[],
): Choice {
  const ending = extname(output).toLowerCase();
  const wanted = format ?? BY_EXTENSION[ending] ?? "text";
  const choice = choices.find((candidate) => candidate === wanted);
  if (choice) return choice;
  throw new InputError(
    `a file ending in ${ending} asks for ${wanted}, which this command lacks; give --format ${listOf(choices, "or")}`,
  );
}

/** Rejects an --output name such as `x.json` where the output is always something else, such as YAML. */
export function refuseFormatEnding({ output = "" }: OutputOptions, reason: string): void {
  const ending = extname(output).toLowerCase();
  const wanted = BY_EXTENSION[ending];
  if (wanted) throw new InputError(`a file ending in ${ending} asks for ${wanted}, but ${reason}; choose another name`);
}
