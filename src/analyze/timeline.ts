import type { Facts } from "../sources/facts.ts";

export interface Milestone {
  id: "init" | "harness" | "started-up";
  seconds: number;
}

export function startOf({ processes }: Facts, pid: number | undefined): number | undefined {
  return processes.list.find((process) => pid && process.pid === pid)?.startSeconds;
}

/** A container's clocks count from its host's boot, which may be long before its own start. */
export function isContained({ tenant }: Facts): boolean {
  return tenant.namespaces.pid === "child";
}

/** Moments since the box started, earliest first: since its kernel did, or in a container its PID 1. */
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
  // lxcfs and Sysbox give a container an uptime of its own.
  return start === undefined ? undefined : uptimeSeconds > start ? uptimeSeconds - start : uptimeSeconds;
}

export function wasRestored({ boot }: Facts): boolean {
  return boot.restores > 0 || boot.clockGapSeconds !== undefined;
}
