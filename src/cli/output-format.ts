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

/** For output that has one form only, which is none of the formats of a report. */
export function refuseFormatEnding({ output = "" }: OutputOptions, writes: string): void {
  const ending = extname(output).toLowerCase();
  const wanted = BY_EXTENSION[ending];
  if (wanted) throw new InputError(`a file ending in ${ending} asks for ${wanted}, but ${writes}; choose another name`);
}
