import type { Evidence } from "../analyze/types.ts";
import { SOURCE_IDS, type SourceId } from "../catalogue/probes.ts";
import { Sources } from "../model/records.ts";
import { SOURCE_MODULES } from "../sources/generated/modules.ts";
import { quotedBlocks } from "../sources/quotes.ts";
import type { ConsoleBlock } from "../sources/shared/shown.ts";
import { compact, unique } from "../util/text.ts";
import type { Box } from "./box.ts";
import type { Block } from "./document.ts";

export function terminal(shown: readonly (ConsoleBlock | undefined | false | "" | 0)[]): Block {
  return { type: "terminal", shown: compact(shown).filter(({ lines }) => lines.length) };
}

/**
 * For each source, a command and what it prints in this box. `quoted` picks the lines that matter.
 * Somebody's text gives only the commands that it shows were run.
 */
export function consoleBlocks(box: Box, ids: readonly SourceId[], quoted: readonly string[] = []): ConsoleBlock[] {
  const sources = new Sources(box.sources);
  const isText = box.origin === "transcript" || box.origin === "reconstruction";
  return ids.flatMap((id) =>
    isText ? quotedBlocks(sources, id, quoted) : compact(SOURCE_MODULES[id]?.show?.({ sources, quoted }) ?? []),
  );
}

/** The commands and the output lines that the evidence quotes. */
export function proofOf(box: Box, evidence: readonly Evidence[]): ConsoleBlock[] {
  const cited = unique(evidence.map(({ source }) => source));
  const quotedIn = (id: SourceId): string[] =>
    compact(evidence.filter(({ source }) => source === id).map(({ saw }) => saw?.replace(/\.\.\.$/, "")));
  return SOURCE_IDS.filter((id) => cited.includes(id)).flatMap((id) => consoleBlocks(box, [id], quotedIn(id)));
}

/** Puts a short comment beside each line for which `commentOn` has one. */
export function commented(blocks: ConsoleBlock[], commentOn: (line: string) => string | undefined): ConsoleBlock[] {
  return blocks.map((block) => ({ ...block, comments: block.lines.map(commentOn) }));
}
