import type { Plan } from "../catalogue/plan.ts";
import { probes, type SourceId, type SourceSpec } from "../catalogue/probes.ts";
import { isLiteral } from "../util/glob.ts";
import { awkCall } from "./awk-text.ts";
import type { AwkFunction } from "./generated/awk.ts";

const { programFolders, shippedRoots, rootManifests } = probes.collection;
const systemBundles = probes.inference.stockBundles.filter(isLiteral);

/** How the shell collector reads one source. */
interface Section {
  /** Builds the awk statement that prints the source's lines. */
  statement: (spec: SourceSpec, plan: Plan) => string;
  /** Its paths are plain files, which are all fetched in one batch. */
  isBatched?: boolean;
}

/** `filter` is the awk function that does what the source's TypeScript filter does. */
function file(filter: AwkFunction = "plain_rows"): Section {
  return { statement: ({ paths }) => `if (${awkCall("load_file", paths)}) ${filter}()`, isBatched: true };
}

function command(filter: AwkFunction = "plain_rows"): Section {
  return {
    statement: ({ argv = [], when = "/" }) =>
      `if (${awkCall("load_command", argv, when)}) { ${filter}(); end_command() }`,
  };
}

function calling(name: AwkFunction, argumentsOf: (spec: SourceSpec, plan: Plan) => string[][] = () => []): Section {
  return { statement: (spec, plan) => awkCall(name, ...argumentsOf(spec, plan)) };
}

function onPaths(name: AwkFunction): Section {
  return calling(name, ({ paths }) => [paths]);
}

function onBatchedPaths(name: AwkFunction): Section {
  return { ...onPaths(name), isBatched: true };
}

const TABLE = calling("read_table", ({ paths, attributes = {} }) => [
  paths,
  Object.entries(attributes).map(([key, { file, store }]) => `${key}=${file}=${store}`),
]);

/** The sources that the shell collector can read. Any other source needs a scan. */
export const SHELL_READERS: { [Id in SourceId]?: Section } = {
  cmdline: file("boot_line_rows"),
  "kernel-release": file(),
  "kernel-version": file("build_rows"),
  hostname: file(),
  "os-release": file(),
  cpu: file("cpu_rows"),
  memory: file(),
  dmi: TABLE,
  "acpi-tables": onPaths("read_acpi"),
  "acpi-devices": TABLE,
  "device-tree": TABLE,
  "platform-devices": TABLE,
  virtio: TABLE,
  pci: TABLE,
  xen: TABLE,
  "xen-capabilities": file(),
  clocksource: file(),
  "kernel-log": calling("read_kernel_log"),
  mounts: file("mount_rows"),
  namespaces: onPaths("read_links"),
  "uid-map": file(),
  cgroup: file("cgroup_rows"),
  "pid1-cgroup": file("cgroup_rows"),
  "container-name": file(),
  markers: calling("read_markers", (_spec, plan) => [plan.markers]),
  status: file(),
  user: onBatchedPaths("read_user"),
  "last-capability": file(),
  yama: file(),
  "security-modules": file(),
  "security-label": file(),
  processes: calling("read_processes"),
  programs: calling("read_programs"),
  sockets: onBatchedPaths("read_sockets"),
  udp: onBatchedPaths("read_udp"),
  vsock: command("vsock_rows"),
  environment: calling("read_environment"),
  "runtime-sockets": onPaths("read_stats"),
  groups: onBatchedPaths("read_groups"),
  devices: onPaths("read_stats"),
  "set-id": calling("read_set_id", () => [[...programFolders, "/usr/local/sbin"]]),
  "socket-files": calling("read_socket_files", () => [["/proc/net/unix"]]),
  disks: TABLE,
  "disk-serials": TABLE,
  "disk-writes": TABLE,
  uptime: file(),
  "boot-time": file(),
  "boot-stamp": onPaths("read_stats"),
  interrupts: file("interrupt_rows"),
  "boot-id": file("digest_rows"),
  "machine-id": file("digest_rows"),
  "systemd-analyze": command(),
  "systemd-blame": command("blame_rows"),
  "systemd-chain": command("chain_rows"),
  interfaces: file("interface_rows"),
  addresses: file("ipv4_rows"),
  addresses6: file("ipv6_rows"),
  routes: file(),
  resolvers: file("resolver_rows"),
  hosts: file("host_rows"),
  trust: calling("read_trust", ({ paths }) => [paths, systemBundles, shippedRoots, rootManifests]),
  vault: onPaths("read_vault"),
  credentials: calling("read_stats", (_spec, plan) => [plan.credentials]),
};
