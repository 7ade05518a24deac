import type { Boot } from "../sources/boot.ts";
import type { Facts } from "../sources/facts.ts";
import type { Process } from "../sources/processes.ts";
import { isOpaque, type Stack } from "./stack.ts";

/** The name in /proc/interrupts of the VM generation id's interrupt, if a device tree gives it one. */
const GENERATION_INTERRUPT = "vmgenid";

/** A VMM's `restoreInterrupt` counts only if the VMM is sure, since others raise it for hotplug or a power button. */
function withRestores(boot: Boot, { vmm, vmmEntry, isVmmInDoubt }: Stack): Boot {
  const isNamed = vmm.confidence !== "low" && !vmm.against.length && !isVmmInDoubt;
  const names = [GENERATION_INTERRUPT, isNamed && vmmEntry?.restoreInterrupt];
  const counts = boot.interrupts.filter(({ name }) => names.includes(name)).map(({ count }) => count);
  // A restore raises all of these interrupts, so the lowest count is the safe one.
  return counts.length
    ? { ...boot, restores: Math.max(boot.restores, Math.min(...counts)), countsRestores: true }
    : boot;
}

/** gVisor shows no process's terminal, and until December 2025 closed every ancestor's links, even to root. */
function withoutGvisorArtifacts(process: Process): Process {
  return { ...process, hasTerminal: undefined, links: process.links === "denied" ? undefined : process.links };
}

/** Corrects the facts whose meaning depends on the VMM or the kernel, once those have been named. */
export function adjustFacts(stack: Stack, facts: Facts): Facts {
  const { boot, processes } = facts;
  return {
    ...facts,
    boot: withRestores(boot, stack),
    processes: isOpaque(stack) ? { ...processes, list: processes.list.map(withoutGvisorArtifacts) } : processes,
  };
}
