import type { SystemdTimes } from "../formats/systemd-analyze.ts";
import type { Facts } from "../sources/facts.ts";

export interface Milestone {
  id: "init" | "harness" | "started-up";
  seconds: number;
}

export function startOf({ processes }: Facts, pid: number | undefined): number | undefined {
  return processes.list.find((process) => pid && process.pid === pid)?.startSeconds;
}

/** Whether the box is a container. Its clocks then count from the host's boot, which may be long before its start. */
export function isContained({ tenant }: Facts): boolean {
  return tenant.namespaces.pid === "child";
}

/** From systemd's own total, which can differ from the sum of its rounded phases. */
function secondsSinceKernel({ phases = [], totalSeconds }: Partial<SystemdTimes> = {}): number | undefined {
  const earlier = phases.filter(({ name }) => ["firmware", "loader"].includes(name));
  return totalSeconds && earlier.reduce((rest, { seconds }) => rest - seconds, totalSeconds);
}

/** The times since the kernel started, or in a container since its PID 1 did, earliest first. */
export function milestones(facts: Facts, harnessPid: number | undefined): Milestone[] {
  const { initSeconds, systemd } = facts.boot;
  const origin = isContained(facts) ? startOf(facts, 1) : 0;
  const harness = startOf(facts, harnessPid);
  const hasKernelPhase = systemd?.phases.some(({ name }) => name === "kernel");
  const moments: [Milestone["id"], number | undefined | false][] = [
    ["init", !isContained(facts) && initSeconds],
    ["harness", harness !== undefined && origin !== undefined && Math.max(0, Number((harness - origin).toFixed(2)))],
    ["started-up", hasKernelPhase && secondsSinceKernel(systemd)],
  ];
  return moments.flatMap(([id, seconds]) => (seconds ? { id, seconds } : [])).sort((a, b) => a.seconds - b.seconds);
}

/** How long the box has run. */
export function ageSeconds(facts: Facts): number | undefined {
  const { uptimeSeconds } = facts.boot;
  if (!isContained(facts) || uptimeSeconds === undefined) return uptimeSeconds;
  const start = startOf(facts, 1);
  if (start === undefined) return undefined;
  // lxcfs and Sysbox give a container an uptime of its own, which can be less than PID 1's start time.
  return uptimeSeconds > start ? uptimeSeconds - start : uptimeSeconds;
}

/** A restore that was counted is `certain`. A jump of the clock makes one `possible`, unless a counter rules it out. */
export function restoreOf({ boot }: Facts): "certain" | "possible" | undefined {
  if (boot.restores > 0) return "certain";
  return boot.clockGapSeconds !== undefined && !boot.countsRestores ? "possible" : undefined;
}

/** Whether the boot's times may be those of a snapshot: true for a possible restore too. */
export function wasRestored(facts: Facts): boolean {
  return restoreOf(facts) !== undefined;
}
