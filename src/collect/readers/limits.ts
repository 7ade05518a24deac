import { posix } from "node:path";
import { statusField } from "../../formats/proc-status.ts";
import { commaList, type ValuesOf } from "../../model/records.ts";
import { redactPath } from "../../redact/values.ts";
import { LIMIT, type Limits } from "../../sources/limits.ts";
import { compact, foldersAbove, splitWords, toNumber } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const CGROUP_ROOT = "/sys/fs/cgroup";
// 4:cpu,cpuacct:/docker/3f2a under cgroup v1, and 0::/system.slice/app.service under v2
const CGROUP_LINE = /^\d+:(?<controllers>[^:]*):(?<path>\/.*)/;
/** cgroup v1 writes a number close to 2^63 for "no limit". */
const NO_LIMIT = 2 ** 62;
const CGROUP_LIMITS = [
  { name: "memoryBytes", controller: "memory", v2File: "memory.max", v1File: "memory.limit_in_bytes" },
  { name: "cpus", controller: "cpu", v2File: "cpu.max", v1File: "cpu.cfs_quota_us" },
  { name: "processes", controller: "pids", v2File: "pids.max", v1File: "pids.max" },
] satisfies { name: keyof Limits; [key: string]: string }[];

/** The folders of a cgroup and its ancestors, whose limits all apply. A container sees its own cgroup as the root. */
function cgroupFolders(root: string, cgroup = "/"): string[] {
  const path = posix.normalize(cgroup);
  return [path, ...foldersAbove(path)].map((folder) => (folder === "/" ? root : root + folder));
}

function parseCgroups(memberships: string): Record<string, string>[] {
  return compact(memberships.split("\n").map((line) => CGROUP_LINE.exec(line)?.groups));
}

export function cgroupV2Folders(memberships: string): string[] {
  return cgroupFolders(CGROUP_ROOT, parseCgroups(memberships).find(({ controllers }) => controllers === "")?.path);
}

/** The lowest value of each limit among our cgroups. `memberships` is the text of /proc/self/cgroup. */
function cgroupLimits(memberships: string, read: (path: string) => string): ValuesOf<typeof LIMIT>[] {
  const cgroups = parseCgroups(memberships);
  return CGROUP_LIMITS.flatMap(({ name, controller, v2File, v1File }) => {
    const v1 = cgroups.find(({ controllers }) => commaList(controllers).includes(controller));
    const folders = v1 ? cgroupFolders(`${CGROUP_ROOT}/${controller}`, v1.path) : cgroupV2Folders(memberships);
    const limits = folders.map((folder) => {
      const file = `${folder}/${v1 ? v1File : v2File}`;
      // cpu.max holds a quota and its period, as in `50000 100000`. Under v1 the period has its own file.
      const [amount, period] = splitWords(read(file));
      const divisor = period ?? (name === "cpus" ? read(`${folder}/cpu.cfs_period_us`) : "1");
      return { name, value: Number(amount) / Number(divisor), file: redactPath(file) };
    });
    return limits
      .filter(({ value }) => value > 0 && value < NO_LIMIT)
      .sort((a, b) => a.value - b.value)
      .slice(0, 1);
  });
}

/** Counts the CPUs in a list such as `0-3,8`. */
function countCpus(list = ""): number {
  return commaList(list).reduce((sum, range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return sum + last - first + 1;
  }, 0);
}

export function readLimits({ files }: ReadContext): Lines {
  const read = (path: string): string => files.read(path).value ?? "";
  const rlimits = read("/proc/self/limits");
  const status = read("/proc/self/status");
  const memberships = read("/proc/self/cgroup");
  if (!status) return undefined;
  // Max open files            1024                 524288               files
  const soft = (label: string): number | undefined =>
    toNumber(new RegExp(`^Max ${label} +(\\d+)`, "m").exec(rlimits)?.[1]);
  const limits: Limits = {
    allowedCpus: countCpus(statusField(status, "Cpus_allowed_list")),
    userProcesses: soft("processes"),
    openFiles: soft("open files"),
    addressSpaceBytes: soft("address space"),
    fileBytes: soft("file size"),
  };
  const others = Object.entries(limits).flatMap(([name, value]) => (value ? { name, value } : []));
  return [...cgroupLimits(memberships, read), ...others].map((limit) => LIMIT.format(limit));
}
