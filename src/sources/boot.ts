import type { LogLine } from "../formats/kernel-log.ts";
import { parseSystemdAnalyze, type SystemdTimes } from "../formats/systemd-analyze.ts";
import type { Sources } from "../model/records.ts";
import { digest } from "../util/digest.ts";
import { splitWords, toNumber } from "../util/text.ts";
import { type Interrupt, interruptFacts } from "./interrupts.ts";
import { fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";
import type { Show } from "./shared/shown.ts";
import { type UnitTime, unitTimeFacts } from "./unit-times.ts";

export interface Boot {
  uptimeSeconds?: number;
  /** Unix time, by the box's clock. */
  bootedAt?: number;
  /** A digest of the kernel's boot id. */
  bootId?: string;
  /** A digest of /etc/machine-id. */
  machineId?: string;
  /** Seconds from boot until the kernel ran init, from its log. The start time that /proc gives PID 1 is earlier. */
  initSeconds?: number;
  systemd?: SystemdTimes;
  /** Firmware or loader phases too long to be real. They are left out of `systemd` and its total. */
  doubtfulPhases: SystemdTimes["phases"];
  /** A lower bound on the restores from a snapshot, counted from the kernel log or from the VMM's interrupt. */
  restores: number;
  /** The VMM's restore interrupt was read, so zero `restores` means that the VM was booted and not restored. */
  countsRestores?: boolean;
  /** The interrupts that a VMM may raise at a restore. */
  interrupts: Interrupt[];
  /** How much older /dev/null is than the boot time, if that exceeds clock drift. The clock was set, as it may be after a restore. */
  clockGapSeconds?: number;
  /** From systemd-analyze blame and critical-chain. */
  slowUnits: UnitTime[];
  criticalChain: UnitTime[];
}

const BOOT_STAMP = fileRecord("boot-stamp");
/** In a VM the firmware timer may count from the host's own start. */
const MAX_FIRMWARE_SECONDS = 600;
const CLOCK_DRIFT_SECONDS = 120;
/** A machine with no real-time clock creates its first device nodes in 1970, so older times are ignored. */
const YEAR_2015_UNIX_SECONDS = 1_420_070_400;

function digestOfId(lines: string[]): string[] {
  return lines.slice(0, 1).map((line) => digest(line.replaceAll("-", "")));
}

export function bootFacts(sources: Sources, log: readonly LogLine[]): Boot {
  const bootedAt = toNumber(splitWords(sources.first("boot-time") ?? "")[1]);
  const stamp = toNumber(sources.records(BOOT_STAMP)[0]?.modified) ?? 0;
  const gap = bootedAt && stamp > YEAR_2015_UNIX_SECONDS ? bootedAt - stamp : 0;
  const systemd = parseSystemdAnalyze(sources.lines("systemd-analyze"));
  const doubtfulPhases = (systemd?.phases ?? []).filter(
    ({ name, seconds }) => ["firmware", "loader"].includes(name) && seconds > MAX_FIRMWARE_SECONDS,
  );
  if (systemd && doubtfulPhases.length) {
    systemd.phases = systemd.phases.filter((phase) => !doubtfulPhases.includes(phase));
    systemd.totalSeconds = Number(systemd.phases.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3));
  }
  return {
    uptimeSeconds: toNumber(splitWords(sources.first("uptime") ?? "")[0]),
    bootedAt,
    bootId: sources.first("boot-id"),
    machineId: sources.first("machine-id"),
    initSeconds: log.find(({ message }) => message.endsWith(" as init process"))?.seconds,
    systemd,
    doubtfulPhases,
    restores: log.filter(({ message }) => message.endsWith("virtual machine fork")).length,
    interrupts: interruptFacts(sources),
    ...unitTimeFacts(sources),
    clockGapSeconds: gap > CLOCK_DRIFT_SECONDS ? gap : undefined,
  };
}

const showBootTimes: Show = ({ sources }) => [
  { command: "systemd-analyze", lines: sources.lines("systemd-analyze").filter((line) => !line.startsWith("Bootup")) },
];

export default {
  "boot-stamp": { records: [BOOT_STAMP] },
  "boot-id": { lines: "plain", filter: digestOfId },
  "machine-id": { lines: "plain", filter: digestOfId },
  "systemd-analyze": { lines: "text", show: showBootTimes },
  uptime: { lines: "plain" },
  "boot-time": { lines: "plain" },
} satisfies SourceModules;
