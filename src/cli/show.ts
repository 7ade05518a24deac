import { isatty } from "node:tty";
import type { Document } from "../report/document.ts";
import { FORMATS } from "../report/render/formats.ts";
import { renderAs } from "../report/render/render.ts";
import type { Terminal } from "../report/render/text.ts";
import { toNumber } from "../util/text.ts";
import { STDOUT } from "./descriptors.ts";
import { formatOf, type OutputOptions, writeText } from "./output.ts";

/** The width and colours of standard output. chalk detects the terminal's colour depth, but ignores NO_COLOR. */
export async function terminalFor({ output }: OutputOptions): Promise<Terminal> {
  if (output) return {};
  const { NO_COLOR, FORCE_COLOR, COLUMNS } = process.env;
  const isTerminal = isatty(STDOUT);
  const hasColour = !NO_COLOR && (isTerminal || FORCE_COLOR !== undefined);
  const columns = toNumber(COLUMNS) || (isTerminal && process.stdout.columns) || undefined;
  return { columns, paint: hasColour ? (await import("./colours.ts")).paint : undefined };
}

/** Renders a command's result in the format that was asked for, and writes it out. */
export async function show<Data>(
  data: Data,
  toDocument: (data: Data) => Document,
  options: OutputOptions,
): Promise<void> {
  const text = renderAs(formatOf(options, FORMATS), data, toDocument, await terminalFor(options));
  await writeText(options.output, text);
}
