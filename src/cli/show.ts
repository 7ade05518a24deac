import type { Document } from "../report/document.ts";
import { FORMATS } from "../report/render/formats.ts";
import { renderAs } from "../report/render/render.ts";
import { writeText } from "./output.ts";
import { formatOf, type OutputOptions } from "./output-format.ts";
import { paintFor } from "./paint.ts";

/** Renders a command's result in the format that was asked for, and writes it out. */
export async function show<Data>(
  data: Data,
  toDocument: (data: Data) => Document,
  options: OutputOptions,
): Promise<void> {
  const text = renderAs(formatOf(options, FORMATS), data, toDocument, await paintFor(options));
  await writeText(options.output, text);
}
