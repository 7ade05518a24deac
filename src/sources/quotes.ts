import type { SourceId } from "../catalogue/probes.ts";
import { commaList, RecordType, type Sources } from "../model/records.ts";
import { CUT_MARK } from "../redact/values.ts";
import type { SourceModules } from "./shared/module.ts";
import { type ConsoleBlock, containsAny, excerpt } from "./shared/shown.ts";

// The commands that a transcript shows, so that a report can quote them. Each is followed by the lines that it printed:
//   command="ps -o comm -p 1" shows=processes
//   prints=process_api

export const QUOTED_COMMAND = new RecordType("quotes", { command: "text", shows: "plain" });
export const QUOTED_LINE = new RecordType("quotes", { prints: "text" });

/** Output that is no longer than this is quoted whole. */
const SHORT_OUTPUT_LINES = 7;
const MAX_BLOCKS = 3;

function quotesOf(sources: Sources, id: SourceId): ConsoleBlock[] {
  const quotes: (ConsoleBlock & { shows: string[] })[] = [];
  for (const line of sources.lines("quotes")) {
    const { command, shows } = QUOTED_COMMAND.parse(line) ?? {};
    if (command) quotes.push({ command, shows: commaList(shows), lines: [] });
    else quotes.at(-1)?.lines.push(QUOTED_LINE.parse(line)?.prints ?? CUT_MARK);
  }
  return quotes.filter(({ shows }) => shows.includes(id)).map(({ command, lines }) => ({ command, lines }));
}

/** The commands that showed a source. Of long output, only the lines with a `quoted` value in them are kept. */
export function quotedBlocks(sources: Sources, id: SourceId, quoted: readonly string[]): ConsoleBlock[] {
  // A PID would match any line with that digit in it.
  const hasQuoted = containsAny(quoted.filter((text) => !/^\d+$/.test(text)));
  return quotesOf(sources, id)
    .map(({ command, lines }) => ({
      command,
      lines: lines.length > SHORT_OUTPUT_LINES ? excerpt(lines, hasQuoted) : lines,
    }))
    .filter(({ lines }) => lines.length)
    .slice(0, MAX_BLOCKS);
}

export default { quotes: { records: [QUOTED_COMMAND, QUOTED_LINE] } } satisfies SourceModules;
