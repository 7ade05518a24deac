import type { Boot } from "../sources/boot.ts";
import type { Facts } from "../sources/facts.ts";
import type { Process } from "../sources/processes.ts";
import { isOpaque, type Stack } from "./stack.ts";

/** The kernel's name for the generation id's own interrupt, where a device tree gives it one. */
const GENERATION_INTERRUPT = "vmgenid";

/** Other VMMs raise the same interrupt for hotplug or a power button, so it counts only under one that is named. */
function withRestores(boot: Boot, { vmm, vmmEntry, isVmmInDoubt }: Stack): Boot {
  const isNamed = vmm.confidence !== "low" && !vmm.against.length && !isVmmInDoubt;
  const names = [GENERATION_INTERRUPT, isNamed && vmmEntry?.restoreInterrupt];
  const counts = boot.interrupts.filter(({ name }) => names.includes(name)).map(({ count }) => count);
  // A restore raises each of them.
  return counts.length
    ? { ...boot, restores: Math.max(boot.restores, Math.min(...counts)), countsRestores: true }
    : boot;
}

/** gVisor shows no process's terminal, and until December 2025 closed every ancestor's links, even to root. */
function withoutImitations(process: Process): Process {
  return { ...process, hasTerminal: undefined, links: process.links === "denied" ? undefined : process.links };
}

/** Some readings mean what they do only once the VMM and the kernel are known. */
export function adjustFacts(stack: Stack, facts: Facts): Facts {
  const { boot, processes } = facts;
  return {
    ...facts,
    boot: withRestores(boot, stack),
    processes: isOpaque(stack) ? { ...processes, list: processes.list.map(withoutImitations) } : processes,
  };
}
