import { probes } from "../../catalogue/probes.ts";
import { heldCapabilities } from "../../formats/capabilities.ts";
import { type ProcStat, parseProcStat } from "../../formats/proc-stat.ts";
import { effectiveUid, statusField } from "../../formats/proc-status.ts";
import { entryIndex, splitTitle } from "../../process/argv.ts";
import { classifyProgram, programName } from "../../process/program-class.ts";
import { redactPath } from "../../redact/values.ts";
import { redactCommand, redactProcessName } from "../../redact/words.ts";
import { SERVICE } from "../../sources/reach.ts";
import { globAny } from "../../util/glob.ts";
import { baseName, splitOnce, splitWords, unique } from "../../util/text.ts";
import type { ReadContext } from "../read-context.ts";

export interface SeenProcess extends ProcStat {
  uid?: string;
  /** Those in effect, unless it is root's. */
  capabilities?: string[];
  /** The last name of its cgroup, which under systemd is its unit. */
  unit: string;
  isAncestor: boolean;
  /** It runs as the tenant, and is no other unit's service. For a tenant who is root, it must be in the scan's unit. */
  isTenants: boolean;
}

function unitOf(memberships: string): string {
  const lines = memberships.split("\n");
  const line = lines.find((each) => each.includes("name=systemd")) ?? lines.find((each) => each.startsWith("0::"));
  // session-4.scope and getty@tty1.service are numbered anew at each boot.
  return redactPath(baseName(line ?? "")).replace(/@.*(?=\.)|-c?\d+(?=\.scope$)/, "");
}

export function listProcesses({ files }: ReadContext): SeenProcess[] {
  const read = (pid: string, name: string): string => files.read(`/proc/${pid}/${name}`).value ?? "";
  const describe = (pid: string): SeenProcess | [] => {
    const stat = parseProcStat(read(pid, "stat"));
    if (!stat || stat.isKernelThread || stat.state === "Z") return [];
    const status = read(pid, "status");
    const uid = effectiveUid(status);
    const capabilities = uid === "0" ? undefined : heldCapabilities(statusField(status, "CapEff"));
    return { ...stat, uid, capabilities, unit: unitOf(read(pid, "cgroup")), isAncestor: false, isTenants: false };
  };
  const [self] = ["self"].flatMap(describe);
  const processes = (files.list("/proc").value ?? []).filter((name) => /^\d+$/.test(name)).flatMap(describe);
  const byPid = new Map(processes.map((process) => [process.pid, process]));
  for (let above = byPid.get(self?.ppid ?? 0); above && !above.isAncestor; above = byPid.get(above.ppid))
    above.isAncestor = true;
  const isService = ({ ppid, unit }: SeenProcess): boolean => ppid === 1 && /(?<!^user)\.service$/.test(unit);
  for (const process of processes)
    process.isTenants =
      process.uid === self?.uid && (process.unit === self?.unit || (process.uid !== "0" && !isService(process)));
  return processes;
}

function serviceRecord(
  { pid, name, state, uid, unit, capabilities }: SeenProcess,
  { files, settings }: ReadContext,
): string[] {
  // The read takes the process's memory lock, which one in uninterruptible sleep may never release.
  const cmdline = state === "D" ? "" : files.readAt(`/proc/${pid}/cmdline`, 0, 4096).value?.toString();
  const argv = splitWords(redactCommand(splitTitle(cmdline?.replace(/\0+$/, "").split("\0") ?? []), settings.plan));
  const command = argv[entryIndex(argv)] ?? argv[0];
  // The kernel's name is cut to 15 characters, but a process may rewrite its arguments into a changing title.
  const isOwnName = command && (entryIndex(argv) > 0 || programName(command).startsWith(name));
  const program = isOwnName ? programName(command) : redactProcessName(name);
  if (globAny(probes.reach.passingPrograms, program)) return [];
  const flags = unique(argv.filter((word) => /^--?\w/.test(word)).map((word) => splitOnce(word, "=")[0]));
  return [
    SERVICE.format({
      program,
      unit: unit || undefined,
      uid,
      caps: capabilities?.join(",") || undefined,
      flags: flags.sort().join(",") || undefined,
    }),
  ];
}

/** What others run. `earlier` was listed before the walk, and what is not in both lists is only passing through. */
export async function readServices(context: ReadContext, earlier: readonly SeenProcess[]): Promise<string[]> {
  const wasRunning = new Set(earlier.map(({ pid, start }) => `${pid} ${start}`));
  const processes = await context.shared(listProcesses);
  const byPid = new Map(processes.map((process) => [process.pid, process]));
  const isWorker = ({ ppid, name, uid, unit }: SeenProcess): boolean => {
    const parent = byPid.get(ppid);
    return parent?.name.toLowerCase() === name.toLowerCase() && parent.uid === uid && parent.unit === unit;
  };
  // Where the tenant is root, so is the operator that started it.
  const isOthers = ({ isTenants, isAncestor, uid, name }: SeenProcess): boolean =>
    !isTenants || (isAncestor && uid === "0" && classifyProgram(name) === "custom");
  const services = processes.filter(
    (each) => isOthers(each) && !isWorker(each) && wasRunning.has(`${each.pid} ${each.start}`),
  );
  return unique(services.flatMap((process) => serviceRecord(process, context)));
}
