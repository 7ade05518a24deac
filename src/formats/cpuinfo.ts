import { probes } from "../catalogue/probes.ts";
import { splitOnce, splitWords, toNumber } from "../util/text.ts";

interface CpuInfo {
  count?: number;
  vendor?: string;
  model?: string;
  /** Only x86 has a line of this name. */
  flags?: string[];
}

const ARM_VENDOR_ID = "0x41";
/** The cores that servers and emulators have, by part number. The numbers are from lscpu's table. */
const ARM_CORES: Record<string, string> = {
  "0xd03": "Cortex-A53",
  "0xd07": "Cortex-A57",
  "0xd08": "Cortex-A72",
  "0xd0b": "Cortex-A76",
  "0xd0c": "Neoverse-N1",
  "0xd40": "Neoverse-V1",
  "0xd49": "Neoverse-N2",
  "0xd4f": "Neoverse-V2",
  "0xd84": "Neoverse-V3",
  "0xd8e": "Neoverse-N3",
};

/** /proc/cpuinfo: `model name : AMD EPYC`. All processors are assumed to be like the first. */
export function parseCpuinfo(lines: readonly string[]): CpuInfo {
  const pairs = lines.map((line) => splitOnce(line, ":")).map(([key, value = ""]) => [key.trim(), value.trim()]);
  const firstOf = (names: readonly string[]): string | undefined =>
    names.map((name) => pairs.find(([key]) => key === name)?.[1]).find(Boolean);
  const { count, vendor, model } = probes.collection.cpuinfoKeys;
  const flags = pairs.find(([key]) => key === "flags")?.[1];
  return {
    count: toNumber(firstOf(count)) || pairs.filter(([key]) => key === "processor").length || undefined,
    vendor: firstOf(vendor),
    model: firstOf(model) ?? / machine = (\d+)$/m.exec(lines.join("\n"))?.[1],
    flags: flags === undefined ? undefined : splitWords(flags),
  };
}

/** On arm64, /proc/cpuinfo has a part number in place of a model name. */
export function modelName(vendor: string | undefined, model: string | undefined): string | undefined {
  if (vendor !== ARM_VENDOR_ID || !model?.startsWith("0x")) return model;
  return ARM_CORES[model] ?? model;
}
