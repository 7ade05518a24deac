import type { Document } from "../report/document.ts";
import { FORMATS } from "../report/render/formats.ts";
import { renderAs } from "../report/render/render.ts";
import { writeOutput } from "./output.ts";
import type { OutputOptions } from "./output-format.ts";
import { formatOf } from "./output-format.ts";
import { paintFor } from "./paint.ts";

export async function show<Data>(
  data: Data,
  toDocument: (data: Data) => Document,
  options: OutputOptions,
): Promise<void> {
  const text = renderAs(formatOf(options, FORMATS), data, toDocument, await paintFor(options));
  await writeOutput(options.output, (write) => write(text));
}
