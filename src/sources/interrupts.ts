import { RecordType } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { splitWords, toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

export interface Interrupt {
  name: string;
  /** Summed over all processors. */
  count: number;
}

const INTERRUPT = new RecordType("interrupts", ["name", "count"]);

/** A row of /proc/interrupts is its number, a count for each processor, the controller, and the handler's name. */
function interruptRecords(lines: string[]): string[] {
  return lines.map(splitWords).flatMap(([irq = "", ...rest]) => {
    const counts = rest.slice(
      0,
      Math.max(
        0,
        rest.findIndex((word) => !/^\d+$/.test(word)),
      ),
    );
    const count = counts.reduce((sum, word) => sum + Number(word), 0);
    return /^\d+:$/.test(irq) && counts.length ? INTERRUPT.format({ name: rest.at(-1), count }) : [];
  });
}

export function interruptFacts(sources: Sources): Interrupt[] {
  return sources.records(INTERRUPT).map(({ name = "", count }) => ({ name, count: toNumber(count) ?? 0 }));
}

export default {
  interrupts: {
    records: [INTERRUPT],
    filter: interruptRecords,
    show: ({ sources }) => [
      {
        command:
          "awk '/Ged|vmgenid/ {n = 0; for (i = 2; $i ~ /^[0-9]+$/; i++) n += $i; print $NF, n}' /proc/interrupts",
        lines: interruptFacts(sources).map(({ name, count }) => `${name} ${count}`),
      },
    ],
  },
} satisfies SourceModules;
