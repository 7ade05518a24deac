import { RecordType, type Sources } from "../model/records.ts";
import { splitWords, toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import type { Show } from "./shared/shown.ts";

export interface Interrupt {
  name: string;
  /** Summed over all processors. */
  count: number;
}

const INTERRUPT = new RecordType("interrupts", { name: "plain", count: "plain" });

/** /proc/interrupts has a count for each processor and ends with the handler: `24: 1 0 IO-APIC 5-edge ACPI:Ged` */
function interruptRecords(lines: string[]): string[] {
  return lines.map(splitWords).flatMap(([irq = "", ...rest]) => {
    const controllerAt = rest.findIndex((word) => !/^\d+$/.test(word));
    if (!/^\d+:$/.test(irq) || controllerAt < 1) return [];
    const count = rest.slice(0, controllerAt).reduce((sum, word) => sum + Number(word), 0);
    return INTERRUPT.format({ name: rest.at(-1), count });
  });
}

export function interruptFacts(sources: Sources): Interrupt[] {
  return sources.records(INTERRUPT).map(({ name = "", count }) => ({ name, count: toNumber(count) ?? 0 }));
}

const showCounts: Show = ({ sources }) => {
  const command =
    "awk '/Ged|vmgenid/ {n = 0; for (i = 2; $i ~ /^[0-9]+$/; i++) n += $i; print $NF, n}' /proc/interrupts";
  return [{ command, lines: interruptFacts(sources).map(({ name, count }) => `${name} ${count}`) }];
};

export default {
  interrupts: { records: [INTERRUPT], filter: interruptRecords, show: showCounts },
} satisfies SourceModules;
