/** The fields of /proc/PID/stat that matter here. See proc_pid_stat(5). */
export interface ProcStat {
  pid: number;
  name: string;
  state: string;
  ppid: number;
  tty: number;
  isKernelThread: boolean;
  /** Hundredths of a second after boot. */
  start: number;
}

const PF_KTHREAD = 0x0020_0000;

/** `412 (node) S 1 412 412 0 -1 4194560 ...` */
export function parseProcStat(text: string): ProcStat | undefined {
  // The name is not escaped and may hold anything, so only the last bracket ends it.
  const open = text.indexOf(" (");
  const close = text.lastIndexOf(") ");
  if (open < 1 || close < open) return undefined;
  const fields = text.slice(close + 2).split(" ", 20);
  const pid = Number(text.slice(0, open));
  const ppid = Number(fields[1]);
  if (!Number.isInteger(pid) || !Number.isInteger(ppid)) return undefined;
  return {
    pid,
    name: text.slice(open + 2, close),
    state: fields[0] ?? "",
    ppid,
    tty: Number(fields[4]) || 0,
    isKernelThread: (Number(fields[6]) & PF_KTHREAD) !== 0,
    start: Number(fields[19]) || 0,
  };
}
