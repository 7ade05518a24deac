import { probes } from "../../catalogue/probes.ts";
import { type ProcStat, parseProcStat } from "../../formats/proc-stat.ts";
import { statusField } from "../../formats/proc-status.ts";
import { isRefusal } from "../../model/outcome.ts";
import { splitTitle } from "../../process/argv.ts";
import { chooseProcesses, type ProcessChoice } from "../../process/choice.ts";
import { toNumber } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";

/** A process that `chooseProcesses` picked for a closer look. */
export interface ChosenProcess extends ProcStat {
  /** Not redacted, so it must not be stored as it is. */
  argv: string[];
  isArgvCut: boolean;
  isNear: boolean;
}

export interface ProcessTable extends ProcessChoice {
  selfPid: number | undefined;
  chosen: ChosenProcess[];
}

const STAT_BYTES = 1024;

/** A --root tree that was saved by hand often has /proc/PID/status but no /proc/PID/stat. */
function statFromStatus(pid: string | number, files: Files): ProcStat | undefined {
  const status = files.read(`/proc/${pid}/status`).value ?? "";
  const name = statusField(status, "Name") ?? files.read(`/proc/${pid}/comm`).value?.trim();
  const id = toNumber(String(pid)) ?? toNumber(statusField(status, "Pid"));
  const ppid = toNumber(statusField(status, "PPid")) ?? (id === 1 ? 0 : undefined);
  if (!name || id === undefined || ppid === undefined) return undefined;
  return { pid: id, ppid, name, state: "", tty: 0, start: 0, isKernelThread: false };
}

/** Where /proc cannot be listed, PID 1 and our own line of ancestors can still be read. */
function walkUp(selfPid: number | undefined, readStat: (pid: number) => ProcStat | undefined): ProcStat[] {
  const found = new Map<number, ProcStat>();
  for (const start of [selfPid, 1]) {
    let stat = start ? readStat(start) : undefined;
    while (stat && !found.has(stat.pid)) {
      found.set(stat.pid, stat);
      stat = readStat(stat.ppid);
    }
  }
  return [...found.values()];
}

function readArgv({ pid, state }: ProcStat, files: Files): Pick<ChosenProcess, "argv" | "isArgvCut"> {
  // The read takes the process's memory lock, which one in uninterruptible sleep may never release.
  if (state === "D") return { argv: [], isArgvCut: false };
  const { status, value } = files
    .ignoring("truncated", "isArgvCut records it")
    .read(`/proc/${pid}/cmdline`, probes.collection.limits.argumentBytes);
  return { argv: splitTitle(value?.replace(/\0+$/, "").split("\0") ?? []), isArgvCut: status === "truncated" };
}

export function readProcessTable(context: ReadContext): ProcessTable {
  const { isLive, settings } = context;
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
  const choice = chooseProcesses(stats, selfPid, settings.plan, isLive);
  const chosen = choice.chosen.map((process) => ({ ...process, ...readArgv(process, files) }));
  return {
    ...choice,
    chosen,
    selfPid,
    hasAllNear: choice.hasAllNear && !wasRefused,
    hasAllCustom: choice.hasAllCustom && !wasRefused,
  };
}
