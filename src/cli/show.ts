import { isatty } from "node:tty";
import type { Document } from "../report/document.ts";
import { FORMATS } from "../report/render/formats.ts";
import { renderAs } from "../report/render/render.ts";
import type { Paint } from "../report/render/text.ts";
import { STDOUT } from "./descriptors.ts";
import { formatOf, type OutputOptions, writeText } from "./output.ts";

/** Undefined if the output should have no colour. chalk detects the terminal's colour depth, but ignores NO_COLOR. */
export async function paintFor({ output }: OutputOptions): Promise<Paint | undefined> {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (output || NO_COLOR || !(isatty(STDOUT) || FORCE_COLOR !== undefined)) return undefined;
  return (await import("./colours.ts")).paint;
}

/** Renders a command's result in the format that was asked for, and writes it out. */
export async function show<Data>(
  data: Data,
  toDocument: (data: Data) => Document,
  options: OutputOptions,
): Promise<void> {
  const text = renderAs(formatOf(options, FORMATS), data, toDocument, await paintFor(options));
  await writeText(options.output, text);
}
