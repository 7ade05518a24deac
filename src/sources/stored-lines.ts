import type { Plan } from "../catalogue/plan.ts";
import { type SourceId, type SourceSpec, SPECS } from "../catalogue/probes.ts";
import { globAny } from "../util/glob.ts";
import { SOURCE_MODULES } from "./generated/modules.ts";

/** Whether a line passes the `keep` and `drop` patterns of its source. */
export function isKept({ keep, drop = [] }: Pick<SourceSpec, "keep" | "drop">, line: string): boolean {
  return line !== "" && (!keep || globAny(keep, line)) && !globAny(drop, line);
}

/** What a capture stores of a file or of a command's output: the source's filter runs first, then `keep` and `drop`. */
export function storedLines(id: SourceId, rawLines: readonly string[], plan: Plan): string[] {
  const lines = rawLines.filter((line) => line !== "");
  return (SOURCE_MODULES[id].filter?.(lines, plan) ?? lines)
    .map((line) => line.replace(/[\0\t\r ]+/g, " ").trim())
    .filter((line) => isKept(SPECS[id], line));
}
