import { probes } from "../catalogue/generated/probes.ts";
import type { Plan } from "../catalogue/plan.ts";
import type { ProcStat } from "../formats/proc-stat.ts";
import { unique } from "../util/text.ts";
import { classifyProgram, isStockService } from "./program-class.ts";
import { relativesOf } from "./tree.ts";

export interface ProcessChoice {
  /** By PID. */
  chosen: (ProcStat & { isNear: boolean })[];
  total: number;
  kernelThreads: number;
  /** PID 1, our ancestors, their children and whatever a signature names are all among the chosen. */
  hasAllNear: boolean;
  /** So is every process that could be running a harness. */
  hasAllCustom: boolean;
}

function isKernelThread({ isKernelThread, pid, name }: ProcStat): boolean {
  return isKernelThread || (pid === 2 && name === "kthreadd");
}

function mayRunOwnCode({ name }: ProcStat): boolean {
  return ["custom", "interpreter", "shell"].includes(classifyProgram(name)) && !isStockService(name);
}

/** The processes to describe, within the limit: first those near us or named by a signature, and the stock ones last. */
export function chooseProcesses(
  stats: readonly ProcStat[],
  selfPid: number | undefined,
  plan: Plan,
  isLive: boolean,
): ProcessChoice {
  const { processes: most } = probes.collection.limits;
  // In a live box our children are our own helpers, and theirs the commands that they run.
  const children = stats.filter(({ ppid }) => ppid === selfPid).map(({ pid }) => pid);
  const ours = new Set(isLive ? [selfPid, ...children] : []);
  const users = stats
    .filter((stat) => !isKernelThread(stat) && stat.state !== "Z" && !ours.has(stat.ppid))
    .sort((a, b) => a.pid - b.pid);
  const near = new Set([
    ...relativesOf(users, selfPid).near,
    ...users.filter(({ pid, name }) => pid !== selfPid && plan.programNames.includes(name)),
  ]);
  const wanted = unique([...users.filter(({ pid }) => pid === selfPid), ...near, ...users.filter(mayRunOwnCode)]);
  const chosen = unique([...wanted, ...users]).slice(0, most);
  return {
    chosen: chosen.sort((a, b) => a.pid - b.pid).map((stat) => ({ ...stat, isNear: near.has(stat) })),
    total: users.length,
    kernelThreads: stats.filter(isKernelThread).length,
    hasAllNear: near.size < most,
    hasAllCustom: wanted.length <= most,
  };
}
