import type { Plan } from "../catalogue/plan.ts";
import { probes } from "../catalogue/probes.ts";
import type { ProcStat } from "../formats/proc-stat.ts";
import { unique } from "../util/text.ts";
import { classifyProgram, isStockService } from "./program-class.ts";
import { relativesOf } from "./tree.ts";

export interface ProcessChoice {
  /** Sorted by PID. */
  chosen: (ProcStat & { isNear: boolean })[];
  total: number;
  kernelThreads: number;
  /** PID 1, our ancestors, their children and whatever a signature names are all among the chosen. */
  hasAllNear: boolean;
  /** Every process that could be running a harness is among the chosen. */
  hasAllCustom: boolean;
}

function isKernelThread({ isKernelThread, pid, name }: ProcStat): boolean {
  return isKernelThread || (pid === 2 && name === "kthreadd");
}

function mayRunCustomCode({ name }: ProcStat): boolean {
  return ["custom", "interpreter", "shell"].includes(classifyProgram(name)) && !isStockService(name);
}

/** The processes to describe, within the limit: first those near us or named by a signature, and the stock ones last. */
export function chooseProcesses(
  stats: readonly ProcStat[],
  selfPid: number | undefined,
  plan: Plan,
  isLive: boolean,
): ProcessChoice {
  const limit = probes.collection.limits.processes;
  // In a live scan, this process's children and grandchildren are its own helpers and commands, so they are left out.
  const children = stats.filter(({ ppid }) => ppid === selfPid).map(({ pid }) => pid);
  const selfAndHelpers = new Set(isLive ? [selfPid, ...children] : []);
  const userProcesses = stats
    .filter((stat) => !isKernelThread(stat) && stat.state !== "Z" && !selfAndHelpers.has(stat.ppid))
    .sort((a, b) => a.pid - b.pid);
  const near = new Set([
    ...relativesOf(userProcesses, selfPid).near,
    ...userProcesses.filter(({ pid, name }) => pid !== selfPid && plan.programNames.includes(name)),
  ]);
  const wanted = unique([
    ...userProcesses.filter(({ pid }) => pid === selfPid),
    ...near,
    ...userProcesses.filter(mayRunCustomCode),
  ]);
  const chosen = unique([...wanted, ...userProcesses]).slice(0, limit);
  return {
    chosen: chosen.sort((a, b) => a.pid - b.pid).map((stat) => ({ ...stat, isNear: near.has(stat) })),
    total: userProcesses.length,
    kernelThreads: stats.filter(isKernelThread).length,
    hasAllNear: near.size < limit,
    hasAllCustom: wanted.length <= limit,
  };
}
