import { posix } from "node:path";
import { findValue } from "../../formats/proc-status.ts";
import type { ValuesOf } from "../../model/records.ts";
import { commaList } from "../../model/records.ts";
import { redactPath } from "../../redact/values.ts";
import type { Limits } from "../../sources/limits.ts";
import { LIMIT } from "../../sources/limits.ts";
import { foldersAbove, splitWords, toNumber } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";

const OWN_FILES = ["/proc/self/limits", "/proc/self/status", "/proc/self/cgroup"];
const GROUPS = "/sys/fs/cgroup";
const PERIOD = "cpu.cfs_period_us";
/** Version 1 writes the largest number that it can for "no limit". */
const NO_LIMIT = 2 ** 62;

/** For each limit: its controller, and its file under version 2 and under version 1. */
const CONTROLLED: [name: keyof Limits, controller: string, files: [string, string]][] = [
  ["memoryBytes", "memory", ["memory.max", "memory.limit_in_bytes"]],
  ["cpus", "cpu", ["cpu.max", "cpu.cfs_quota_us"]],
  ["processes", "pids", ["pids.max", "pids.max"]],
];

/** Our group and all above it, since each one's limit binds. A container has its own at the top. */
function foldersOf(top: string, group: string): string[] {
  return [group, ...foldersAbove(group)].map((folder) => (folder === "/" ? top : top + folder));
}

function controlledLimits(memberships: string, read: (path: string) => string): ValuesOf<typeof LIMIT>[] {
  const groups = memberships.split("\n").map((line) => /^\d+:([^:]*):(\/.*)/.exec(line) ?? []);
  return CONTROLLED.flatMap(([name, controller, [newer, older]]) => {
    const [, controllers, group] =
      groups.find(([, listed]) => commaList(listed).includes(controller)) ??
      groups.find(([, listed]) => listed === "") ??
      [];
    const folders = foldersOf(controllers ? `${GROUPS}/${controller}` : GROUPS, posix.normalize(group ?? "/"));
    const found = folders.map((folder) => {
      const file = `${folder}/${controllers ? older : newer}`;
      const [amount, period = name === "cpus" ? read(`${folder}/${PERIOD}`) : "1"] = splitWords(read(file));
      return { name, value: Number(amount) / Number(period), file: redactPath(file) };
    });
    return found
      .filter(({ value }) => value > 0 && value < NO_LIMIT)
      .sort((a, b) => a.value - b.value)
      .slice(0, 1);
  });
}

function countOfRanges(list = ""): number {
  return commaList(list).reduce((sum, range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return sum + last - first + 1;
  }, 0);
}

export function readLimits({ files }: ReadContext): Lines {
  const read = (path: string): string => files.read(path).value ?? "";
  const [own = "", status = "", memberships = ""] = OWN_FILES.map(read);
  if (!status) return undefined;
  const soft = (label: string): number | undefined => toNumber(new RegExp(`^Max ${label} +(\\d+)`, "m").exec(own)?.[1]);
  const limits: Limits = {
    allowedCpus: countOfRanges(findValue(status, "Cpus_allowed_list")),
    userProcesses: soft("processes"),
    openFiles: soft("open files"),
    addressSpaceBytes: soft("address space"),
    fileBytes: soft("file size"),
  };
  const others = Object.entries(limits).flatMap(([name, value]) => (value ? { name, value } : []));
  return [...controlledLimits(memberships, read), ...others].map((limit) => LIMIT.format(limit));
}
