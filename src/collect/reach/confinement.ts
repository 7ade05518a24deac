import { heldCapabilities } from "../../formats/capabilities.ts";
import { statusField } from "../../formats/proc-status.ts";
import { redactPath } from "../../redact/values.ts";
import { CONFINEMENT, DESCRIPTOR } from "../../sources/reach.ts";
import { compact, splitWords, toNumber, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { cgroupV2Folders } from "../readers/limits.ts";
import { MAX_TABLE_BYTES } from "./listeners.ts";

type Fact = { kind: string; name: string; value?: string | number };

/** From the weakest to the strongest. A capability is recorded with the last set that has it. */
const CAPABILITY_SETS = { CapBnd: "bounding", CapInh: "inheritable", CapPrm: "permitted", CapEff: "effective" };
// Max open files            1024                 524288               files
const RESOURCE_LIMIT = /^Max (.+?) +(?:\d+|unlimited) +(\d+)\b/gm;
/** memory.max, pids.max and cpu.max are in the `limits` source, for both versions of cgroups. */
const CGROUP_FILES = ["memory.high", "memory.swap.max", "cgroup.max.descendants", "cgroup.max.depth"];

const INODE_COLUMN = 9;
const LAST_STANDARD_DESCRIPTOR = 2;
/** Node opens these by itself. */
const TERMINAL = /^\/dev\/(?:null$|tty|pts\/|console$)/;

function capabilityFacts(status: string): Fact[] {
  const sets = Object.entries(CAPABILITY_SETS).flatMap(([key, value]) =>
    (heldCapabilities(statusField(status, key)) ?? []).map((name) => [name, value] as const),
  );
  return Array.from(new Map(sets), ([name, value]) => ({ kind: "capability", name, value }));
}

function limitFacts(files: Files): Fact[] {
  const read = (path: string): string => files.read(path).value ?? "";
  const hard = Array.from(read("/proc/self/limits").matchAll(RESOURCE_LIMIT), ([, name, value]) => ({
    name: `hard ${name}`,
    value,
  }));
  const folders = cgroupV2Folders(read("/proc/self/cgroup"));
  const ofCgroups = CGROUP_FILES.flatMap((name) => {
    const values = folders.flatMap((folder) => toNumber(read(`${folder}/${name}`)) ?? []);
    return values.length ? { name, value: Math.min(...values) } : [];
  });
  // 254:0 rbps=max wbps=1048576 riops=max wiops=max
  const ofDisks = folders.flatMap((folder) =>
    Array.from(read(`${folder}/io.max`).matchAll(/(\w+)=(\d+)/g), ([, name, value]) => ({ name: `io.${name}`, value })),
  );
  const protection = {
    name: "protection from the OOM killer",
    value: Math.max(0, -Number(read("/proc/self/oom_score_adj"))),
  };
  return [...hard, ...ofCgroups, ...ofDisks, protection].map((limit) => ({ kind: "limit", ...limit }));
}

/** The mount and network namespaces have no fixed numbers, and another user's links to them cannot be read. */
function namespaceFacts(context: ReadContext): Fact[] {
  const files = context.files.ignoring("any", "a namespace that was lost from sight shows as lost");
  const [ours, inits] = ["self", "1"].map((pid) => splitWords(files.read(`/proc/${pid}/mountinfo`).value ?? "")[0]);
  // Only the first network namespace has this setting.
  const isFirstNetwork = files.stat("/proc/sys/net/core/netdev_max_backlog").value;
  const hasSettings = files.stat("/proc/sys/net/core").value;
  return [
    ...(ours && inits ? [{ name: "mnt", value: ours === inits ? "PID 1's" : "child" }] : []),
    ...(hasSettings ? [{ name: "net", value: isFirstNetwork ? "initial" : "child" }] : []),
  ].map((namespace) => ({ kind: "namespace", ...namespace }));
}

/** Files and connections that were left open for the tenant. A folder counts always, since it may lie outside the box. */
function descriptorRecords(context: ReadContext): string[] {
  const files = context.files.ignoring("absent", "the listing's own descriptor is closed by now");
  const numbers = (files.list("/proc/self/fd").value ?? []).filter(
    (number) => Number(number) > LAST_STANDARD_DESCRIPTOR,
  );
  const tables = ["tcp", "tcp6"].flatMap(
    (table) => files.read(`/proc/net/${table}`, MAX_TABLE_BYTES).value?.split("\n") ?? [],
  );
  const connections = new Set(tables.map((line) => `socket:[${splitWords(line)[INODE_COLUMN]}]`));
  return unique(
    numbers.flatMap((number) => {
      const link = `/proc/self/fd/${number}`;
      const path = files.link(link).value;
      if (path && connections.has(path)) return DESCRIPTOR.format({ inherited: "a TCP socket", openFor: "read,write" });
      if (!path?.startsWith("/") || TERMINAL.test(path)) return [];
      // The mode of the link says how the file was opened.
      const { mode = 0 } = files.stat(link, false).value ?? {};
      const isFolder = files.stat(link).value?.isDirectory();
      const ways = compact<"read" | "write">([mode & 0o400 && "read", mode & 0o200 && "write"]);
      const isMore = isFolder || ways.some((way) => files.may(path, way) !== "yes");
      return isMore ? DESCRIPTOR.format({ inherited: redactPath(path), openFor: ways.join(",") }) : [];
    }),
  );
}

export function readConfinement(context: ReadContext): Lines {
  const status = context.files.read("/proc/self/status").value;
  if (status === undefined) return undefined;
  const groups = unique(["Gid", "Groups"].flatMap((key) => splitWords(statusField(status, key) ?? "")));
  const facts = [
    ...groups.map((name) => ({ kind: "group", name })),
    ...capabilityFacts(status),
    ...limitFacts(context.files),
    ...namespaceFacts(context),
  ];
  return [...facts.map((fact) => CONFINEMENT.format(fact)), ...descriptorRecords(context)];
}
