import { probes } from "../../catalogue/generated/probes.ts";
import { type ProcStat, parseProcStat } from "../../formats/proc-stat.ts";
import { findValue } from "../../formats/proc-status.ts";
import { isRefusal } from "../../model/outcome.ts";
import { splitTitle } from "../../process/argv.ts";
import { chooseProcesses, type ProcessChoice } from "../../process/choice.ts";
import { toNumber } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";

export interface ChosenProcess extends ProcStat {
  /** Not redacted: it stays in memory. */
  argv: string[];
  isArgvCut: boolean;
  isNear: boolean;
}

export interface ProcessTable extends ProcessChoice {
  selfPid: number | undefined;
  chosen: ChosenProcess[];
}

const STAT_BYTES = 1024;

/** A tree that was saved by hand often has `status` alone. */
function statFromStatus(pid: string | number, files: Files): ProcStat | undefined {
  const status = files.read(`/proc/${pid}/status`).value ?? "";
  const name = findValue(status, "Name") ?? files.read(`/proc/${pid}/comm`).value?.trim();
  const id = toNumber(String(pid)) ?? toNumber(findValue(status, "Pid"));
  const ppid = toNumber(findValue(status, "PPid")) ?? (id === 1 ? 0 : undefined);
  if (!name || id === undefined || ppid === undefined) return undefined;
  return { pid: id, ppid, name, state: "", tty: 0, start: 0, isKernelThread: false };
}

/** Where /proc cannot be listed, PID 1 and our own line of ancestors can still be read. */
function walkUp(selfPid: number | undefined, readStat: (pid: number) => ProcStat | undefined): ProcStat[] {
  const found = new Map<number, ProcStat>();
  for (const start of [selfPid, 1]) {
    let stat = start ? readStat(start) : undefined;
    for (; stat && !found.has(stat.pid); stat = readStat(stat.ppid)) found.set(stat.pid, stat);
  }
  return [...found.values()];
}

function readArgv({ pid, state }: ProcStat, files: Files): Pick<ChosenProcess, "argv" | "isArgvCut"> {
  // The read takes the target's memory lock, which a process stuck in the kernel may hold for good.
  const read =
    state === "D"
      ? undefined
      : files
          .ignoring("truncated", "isArgvCut says so")
          .read(`/proc/${pid}/cmdline`, probes.collection.limits.argumentBytes);
  return {
    argv: splitTitle(read?.value?.replace(/\0+$/, "").split("\0") ?? []),
    isArgvCut: read?.status === "truncated",
  };
}

export function readProcessTable(context: ReadContext): ProcessTable {
  const {
    isLive,
    settings: { plan },
  } = context;
  let wasRefused = false;
  const files = context.files.watchedBy((outcome) => {
    wasRefused ||= isRefusal(outcome);
  });
  const readStat = (pid: string | number): ProcStat | undefined =>
    parseProcStat(files.readAt(`/proc/${pid}/stat`, 0, STAT_BYTES).value?.toString() ?? "") ??
    (isLive ? undefined : statFromStatus(pid, files));
  const selfPid = readStat("self")?.pid;
  const listed = files.list("/proc").value?.filter((name) => /^\d+$/.test(name));
  const stats = listed ? listed.flatMap((pid) => readStat(pid) ?? []) : walkUp(selfPid, readStat);
  const choice = chooseProcesses(stats, selfPid, plan, isLive);
  const chosen = choice.chosen.map((process) => ({ ...process, ...readArgv(process, files) }));
  return {
    ...choice,
    chosen,
    selfPid,
    hasAllNear: choice.hasAllNear && !wasRefused,
    hasAllCustom: choice.hasAllCustom && !wasRefused,
  };
}
