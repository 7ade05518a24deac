import type { Change } from "../../audit/changes.ts";
import type { RowId } from "../topics/topic.ts";

/** The aspects of a profile that each row shows. The other rows hold only timings, counts and what others report. */
export const ASPECTS_OF_ROW: Partial<Record<RowId, string[]>> = {
  isolation: ["vmm", "container", "kernel"],
  fleet: ["platform"],
  guest: ["distribution", "processors", "memory", "uid", "PID 1"],
  operator: ["operator", "vsock listener"],
  seal: ["seal", "dropped capability", "seccomp", "NoNewPrivs"],
  disks: ["disk", "mount"],
  credentials: ["credential file"],
  harness: ["harness"],
  kit: ["model", "skill", "tool", "MCP server", "hook", "subagent", "instruction file", "system prompt"],
  software: ["installed program"],
  memory: ["memory folder"],
  egress: ["private CA", "pinned host", "proxy", "TLS issuer", "egress", "allowed host"],
  inbound: ["TCP listener"],
  layout: ["layout"],
};

export interface Marks {
  /** Ids of the rows that show a difference of meaning between the columns. */
  marked: string[];
  /** Aspects that differ between the columns, but that no marked row shows. */
  alsoDiffering: string[];
  /** Aspects of which one column shows what another could not see, and which do not differ otherwise. */
  unevenlySeen: string[];
}

/** `differing` lists the rows whose text differs. Only those are marked, since a reader must see the difference. */
export function marksFor(changes: readonly Change[], differing: readonly string[]): Marks {
  const isKnown = ({ kind }: Change): boolean => ["changed", "added", "removed"].includes(kind);
  const known = new Set(changes.filter(isKnown).map(({ aspect }) => aspect));
  const aspectsOf = (row: string): string[] => ASPECTS_OF_ROW[row as RowId] ?? [];
  const marked = differing.filter((row) => aspectsOf(row).some((aspect) => known.has(aspect)));
  const shown = marked.flatMap(aspectsOf);
  return {
    marked,
    alsoDiffering: [...known].filter((aspect) => !shown.includes(aspect)),
    unevenlySeen: [...new Set(changes.map(({ aspect }) => aspect))].filter((aspect) => !known.has(aspect)),
  };
}
