import { type Capture, newCapture, type Source } from "../model/capture.ts";
import { InputError } from "../util/errors.ts";
import { listOf } from "../util/text.ts";
import compiledExamples from "./generated/examples.json";

/** A file of fixtures/examples/. */
interface Example {
  notes: string[];
  /** By source: which of its details the write-up does not give. */
  filledIn: Record<string, string>;
  sources: Record<string, string | Source>;
}

const examples = compiledExamples as Record<string, Example>;
const EXAMPLE_NAMES = Object.keys(examples);

/** In examples and fixtures, a source whose status is `ok` may be written as plain text. */
export function expandSources(written: Record<string, string | Source>): Capture["sources"] {
  return Object.fromEntries(
    Object.entries(written).map(([id, source]): [string, Source] => [
      id,
      typeof source === "string" ? { status: "ok", lines: source.split("\n").filter(Boolean) } : source,
    ]),
  );
}

export function exampleCapture(name: string): Capture {
  const example = EXAMPLE_NAMES.includes(name) ? examples[name] : undefined;
  if (!example) throw new InputError(`there is no example "${name}"; choose ${listOf(EXAMPLE_NAMES, "or")}`);
  const sources = expandSources(example.sources);
  for (const [id, note] of Object.entries(example.filledIn)) Object.assign(sources[id] ?? {}, { note });
  return newCapture("reconstruction", sources, { notes: example.notes });
}
