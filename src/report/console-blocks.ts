import type { Evidence } from "../analyze/types.ts";
import { SOURCE_IDS } from "../catalogue/probes.ts";
import { hasContent } from "../model/capture.ts";
import { Sources } from "../model/records.ts";
import { SOURCE_MODULES } from "../sources/generated/modules.ts";
import type { ConsoleBlock } from "../sources/shared/shown.ts";
import { compact, unique } from "../util/text.ts";
import type { Block } from "./document.ts";
import type { Report } from "./types.ts";

/** Whether the source has details that were invented for a reconstruction. A note on the source marks that. */
export function isFilledIn({ origin, sources }: Pick<Report, "origin" | "sources">, id: string | undefined): boolean {
  const source = sources[id ?? ""];
  return origin === "reconstruction" && source?.note !== undefined && hasContent(source);
}

export function terminal(shown: readonly (ConsoleBlock | undefined | false | "" | 0)[]): Block {
  return { type: "terminal", shown: compact(shown).filter(({ lines }) => lines.length) };
}

/** For each source, a command and what it prints in this box. `quoted` picks the lines that matter. */
export function consoleBlocks(
  report: Report,
  ids: readonly (string | undefined)[],
  quoted: readonly string[] = [],
): ConsoleBlock[] {
  const { origin } = report;
  const sources = new Sources(report.sources);
  const isExact = origin !== "transcript" && origin !== "reconstruction";
  const shown = SOURCE_IDS.filter((id) => ids.includes(id) && !isFilledIn(report, id));
  return shown.flatMap((id) => compact(SOURCE_MODULES[id]?.show?.({ sources, quoted, isExact }) ?? []));
}

/** A terminal block with the commands and the output lines that the evidence quotes. */
export function proofOf(report: Report, evidence: readonly Evidence[]): Block {
  const ids = unique(evidence.map(({ source }) => source));
  const quotedIn = (id: string | undefined): string[] =>
    compact(evidence.filter(({ source }) => source === id).map(({ saw }) => saw?.replace(/\.\.\.$/, "")));
  return terminal(ids.flatMap((id) => consoleBlocks(report, [id], quotedIn(id))));
}
