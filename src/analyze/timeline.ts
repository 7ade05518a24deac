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

/** The times since the kernel started, or in a container since its PID 1 did, earliest first. */
export function milestones(facts: Facts, harnessPid: number | undefined): Milestone[] {
  const { initSeconds, systemd } = facts.boot;
  const origin = isContained(facts) ? startOf(facts, 1) : 0;
  const harness = startOf(facts, harnessPid);
  const hasKernelPhase = systemd?.phases.some(({ name }) => name === "kernel");
  const sinceKernel = systemd?.phases.filter(({ name }) => !["firmware", "loader"].includes(name));
  const moments: [Milestone["id"], number | undefined | false][] = [
    ["init", !isContained(facts) && initSeconds],
    ["harness", harness !== undefined && origin !== undefined && Math.max(0, Number((harness - origin).toFixed(2)))],
    ["started-up", hasKernelPhase && sinceKernel?.reduce((sum, { seconds }) => sum + seconds, 0)],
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

export function wasRestored({ boot }: Facts): boolean {
  return boot.restores > 0 || boot.clockGapSeconds !== undefined;
}
