import { modelName, parseCpuinfo } from "../formats/cpuinfo.ts";
import { RecordType, type Sources, yesOrNo } from "../model/records.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import type { Show } from "./shared/shown.ts";

export interface CpuFacts {
  cpuCount?: number;
  cpuVendor?: string;
  cpuModel?: string;
  hasHypervisorFlag?: boolean;
}

export const CPU = new RecordType("cpu", { count: "plain", vendor: "plain", model: "plain", hypervisor: "plain" });

function cpuRecord(lines: string[]): string[] {
  const { count, vendor, model, flags } = parseCpuinfo(lines);
  return [CPU.format({ count, vendor, model, hypervisor: flags && (flags.includes("hypervisor") ? "yes" : "no") })];
}

export function cpuFacts(sources: Sources): CpuFacts {
  const [cpu = {}] = sources.records(CPU);
  return {
    cpuCount: toNumber(cpu.count),
    cpuVendor: cpu.vendor,
    cpuModel: modelName(cpu.vendor, cpu.model),
    hasHypervisorFlag: yesOrNo(cpu.hypervisor || undefined),
  };
}

/** Only x86 has a `flags` line and a `model name` line, so nothing is shown unless the flags were read. */
const showCpu: Show = ({ sources, quoted }) => {
  const { hasHypervisorFlag, cpuModel } = cpuFacts(sources);
  if (hasHypervisorFlag === undefined) return [];
  const flag = hasHypervisorFlag
    ? quoted.includes("hypervisor") && { command: "grep -m1 -ow hypervisor /proc/cpuinfo", lines: ["hypervisor"] }
    : { command: "grep -cw hypervisor /proc/cpuinfo", lines: ["0"] };
  const model = {
    command: `grep -m1 '^model name' /proc/cpuinfo`,
    lines: [`model name : ${cpuModel}`],
  };
  return [flag, quoted.includes(cpuModel ?? "") && model];
};

export default { cpu: { records: [CPU], filter: cpuRecord, show: showCpu } } satisfies SourceModules;
