import type { BootLine, MmioSlot } from "../formats/cmdline.ts";
import type { HostPin } from "../formats/hosts.ts";
import type { Route } from "../formats/proc-net.ts";
import type { SystemdTimes } from "../formats/systemd-analyze.ts";
import type { ProgramClass } from "../process/program-class.ts";

// These are public: `facts` in a JSON report. scripts/facts-schema.ts is their schema.

export interface VirtioDevice {
  type: string;
  vendor?: string;
  transport?: "mmio" | "pci";
}

export interface Machine {
  hostname?: string;
  distribution?: string;
  kernelRelease?: string;
  kernelVersion?: string;
  kernelBuild?: string;
  bootLine: BootLine;
  cpuCount?: number;
  cpuVendor?: string;
  cpuModel?: string;
  hasHypervisorFlag?: boolean;
  memoryBytes?: number;
  /** Vendor and product together, then each string alone. Empty when there is none, undefined when not seen. */
  dmi?: string[];
  acpiIds: string[];
  acpiDevices: { id: string; path?: string }[];
  deviceTree: string[];
  mmioSlots: MmioSlot[];
  virtio: VirtioDevice[];
  pci: { id: string; subsystem?: string }[];
  clocksources: string[];
  /** The hypervisor's type, and `control-domain` in Xen's dom0. */
  xen: string[];
  /** What systemd-detect-virt or its like said in a transcript. */
  detectedVms: string[];
  /** The kept lines of the kernel log, without their times. */
  logMessages: string[];
}

/** Whoever ran the scan, and what confines them. Undefined always means not seen. */
export interface Tenant {
  uid?: number;
  gid?: number;
  name?: string;
  capabilities?: string[];
  removedCapabilities?: string[];
  seccomp?: "off" | "strict" | "filter";
  seccompFilters?: number;
  noNewPrivileges?: boolean;
  tracerPid?: number;
  yama?: number;
  securityModules?: string[];
  securityLabel?: string;
  namespaces: Record<string, "initial" | "child">;
  /** Who our root is outside, in a user namespace that maps it. */
  rootOutside?: number;
  cgroups: string[];
}

/** What the search of one process's program gave. */
export interface SearchedProgram {
  /** `exe`, `name`, `script`, `module` or `inline` if it was searched. `stock`, `runner`, `bystander` or `unknown` if not. */
  via: string;
  path?: string;
  status?: string;
  bytes?: number;
  isWritable?: boolean;
  runtime?: string;
  found: string[];
  crates: string[];
  /** Where an interpreted program's own code starts, if that is not at `path`. */
  code?: string;
  /** The loaded file that holds an endpoint. */
  foundIn?: string;
  /** How many files of code were searched, and whether that was all that it loads. */
  files?: number;
  isFollowed?: boolean;
  identity?: Identity;
}

/** Who a program is, as its own files say. */
export interface Identity {
  /** Known only after --hash. */
  sha256?: string;
  /** A digest of its size and of a few pieces. It tells a replaced program, though not one forged to match. */
  sample?: string;
  /** `npm`, `python`, `go` or `cargo`. */
  ecosystem?: string;
  package?: string;
  version?: string;
  toolchain?: string;
  /** The first few, of `dependencyCount`. */
  dependencies: { name: string; version?: string }[];
  dependencyCount?: number;
}

/** The unit or supervisor entry that starts a process. */
export interface StartedBy {
  /** `systemd`, `supervisor`, `s6` or `runit`. */
  manager: string;
  name: string;
  path?: string;
  /** The names of the variables that it sets. */
  variables: string[];
}

export interface Listing {
  folder: string;
  /** The first few, of `count`. */
  names: string[];
  count?: number;
}

export interface UnitTime {
  unit: string;
  /** When it became active, and how long it took to. */
  atSeconds?: number;
  seconds?: number;
}

export interface Process {
  pid?: number;
  ppid?: number;
  /** The kernel's short name. */
  name: string;
  /** The name that a reader would use: of the script, for an interpreter. */
  label: string;
  kind: ProgramClass;
  args?: string;
  exe?: string;
  cwd?: string;
  uid?: number;
  gid?: number;
  isSetId: boolean;
  hasTerminal?: boolean;
  startSeconds?: number;
  /** Whether its exe, root and ns links could be read. */
  links?: "ok" | "denied";
  /** PID 1 only: `uid:gid` of its status file, and its permitted capabilities. */
  statusOwner?: string;
  capabilityMask?: string;
  /** Inode numbers. Undefined if its descriptors are closed to us. */
  sockets?: string[];
  program?: SearchedProgram;
  startedBy?: StartedBy;
}

export interface Processes {
  list: Process[];
  selfPid?: number;
  total?: number;
  kernelThreads?: number;
  /** The list holds PID 1, our ancestors, their children, and whatever a signature names. */
  hasAllNear: boolean;
  /** It holds every visible process that is not stock. */
  hasAllCustom: boolean;
  search?: { sought: string[]; bytes?: number; seconds?: number };
}

export interface Socket {
  protocol: "tcp" | "udp" | "unix" | "vsock";
  isListening: boolean;
  /** An address, or a Unix socket's path. */
  address?: string;
  port?: number;
  uid?: number;
  /** Every process that is known to hold it. */
  pids: number[];
  /** Read off a process's arguments, not seen in the kernel's tables. */
  isHint?: boolean;
}

export interface Mount {
  at: string;
  type?: string;
  source?: string;
  /** The directory of the source file system that is mounted. */
  root: string;
  /** major:minor, which joins a mount to its disk where the source is only `/dev/root`. */
  device?: string;
  readOnly?: boolean;
  options: string[];
  /** Known only from `df` in a transcript. */
  bytes?: number;
  /** A mount on the same point or above it covers this one. */
  isHidden?: boolean;
  /** The same, as far as the order of the table tells. Only the mount ids would settle it. */
  mayBeHidden?: boolean;
}

export interface Disk {
  name: string;
  /** A device-mapper device's own name, as lsblk shows it. */
  label: string;
  type: "disk" | "part" | "loop" | "crypt" | "verity" | "lvm" | "dm";
  bytes?: number;
  isReadOnly?: boolean;
  /** The devices that it is made of. */
  parents: string[];
  /** Its own mount points, and those of the devices made of it. */
  mountPoints: string[];
  /** LUKS2, verity and so on, on it or on a device made of it. */
  protection: string[];
  /** `yours` is mounted writable. `theirs` is read-only. */
  owner: "yours" | "theirs" | "unknown";
  /** A digest of its serial or mapper UUID. */
  identity?: string;
  /** ext4's write counter in KiB, as it stood at mounting and now. */
  written?: { atMount: number; now: number };
}

export interface Boot {
  uptimeSeconds?: number;
  /** Unix time, by the box's clock. */
  bootedAt?: number;
  /** Digests. */
  bootId?: string;
  machineId?: string;
  /** From the kernel log. PID 1's own start time is earlier, and is not this. */
  initSeconds?: number;
  systemd?: SystemdTimes;
  /** Phases that cannot be right. They are left out of `systemd` and its total. */
  doubtfulPhases: SystemdTimes["phases"];
  /** Restores from a snapshot, by the kernel's log or by the VMM's interrupt: a lower bound. */
  restores: number;
  /** The VMM's interrupt was read, so that with no restores the VM was booted, not restored. */
  countsRestores?: boolean;
  /** Those that a VMM may raise at a restore. */
  interrupts: { name: string; count: number }[];
  /** How much older than the boot time a device node is, where that is more than a clock's drift. */
  clockGapSeconds?: number;
  /** From systemd-analyze blame and critical-chain. */
  slowUnits: UnitTime[];
  criticalChain: UnitTime[];
}

export interface Variable {
  name: string;
  /** Known only for the listed few, and for a variable that is empty. */
  value?: string;
}

export interface Authority {
  path: string;
  subject?: string;
  /** Of the added certificates. The shell collector gives none. */
  digest?: string;
  /** The trust variables that name it. */
  variables: string[];
}

export interface Network {
  interfaces: string[];
  addresses: { address: string; kind: string; device?: string }[];
  routes: Route[];
  resolvers: string[];
  hosts: HostPin[];
  /** /etc/hosts starts with the comment that Kubernetes writes. */
  hasKubernetesHosts: boolean;
  /** Public names that /etc/hosts sends elsewhere. */
  pins: HostPin[];
  proxies: Variable[];
  /** Certificate files that hold, or may hold, a root that is not public. */
  authorities: Authority[];
}

/** How an attempt ended. `blocked` is a filter's HTTP page, and `proxy-failed` a proxy that could not connect. */
export const ATTEMPT_ENDINGS = [
  "handshake",
  "answered",
  "connected",
  "silent",
  "reset",
  "refused",
  "unreachable",
  "timeout",
  "no-address",
  "proxy-auth",
  "proxy-refused",
  "bad-proxy",
  "metadata",
  "tls-alert",
  "blocked",
  "proxy-failed",
] as const;
export type AttemptEnding = (typeof ATTEMPT_ENDINGS)[number];

export interface Certificate {
  subject: string;
  issuer: string;
  validFrom?: string;
  validTo?: string;
  sha256?: string;
}

export interface Attempt {
  host: string;
  port: number;
  /** Made by --egress, to see whether the port is open. */
  isSurvey: boolean;
  outcome: AttemptEnding;
  address?: string;
  /** `hosts`, `dns`, `literal` or `proxy`. */
  addressFrom?: string;
  proxy?: string;
  /** Set where the outcome tells of the proxy, and not of the host. */
  failedAt?: "proxy";
  version?: string;
  alpn?: string;
  /** Where the chain ends: at a public root, at one added to this box, or at none. */
  trust?: "public" | "added" | "none";
  problem?: string;
  chain: Certificate[];
}

export interface Egress {
  attempts: Attempt[];
  /** Known only after --egress, and not where a way out could not be tried. */
  policy?: "open" | "443-only" | "proxy-only" | "proxy-filtered" | "closed";
}

export interface Vault {
  path: string;
  notes?: number;
  links?: number;
  folders: string[];
  tiers: string[];
  author?: string;
  /** From the reflog, where the commit itself could not be read. */
  committer?: string;
  remote?: string;
  remoteKind?: string;
}

export interface FileFacts {
  path: string;
  uid?: number;
  mode?: string;
  /** Unix time. */
  modified?: number;
  isReadable?: boolean;
  isWritable?: boolean;
  isWrittenSinceBoot?: boolean;
  /** `short-lived`, `long-lived` or `unknown`. Known only after --inspect-credentials. */
  lifetime?: string;
  /** The kinds of secret in it, by name. Known only after --inspect-credentials. */
  kinds?: string[];
}

/** A secret that was found with --inspect-credentials. */
export interface SecretInFile {
  path: string;
  /** The setting that holds it. */
  name?: string;
  kind?: string;
  lifetime?: string;
}

export interface SudoRule {
  path: string;
  /** `ALL`, or the first program that it allows. */
  command: string;
  needsPassword: boolean;
}

export interface CapableProgram {
  path: string;
  capabilities: string[];
}

/** A running program's file or folder that we could write. For root and in a tree: that anyone could. */
export interface OpenServiceFile {
  path: string;
  /** `unit`, `configuration`, `library`, `helper`, `program` or `folder`. */
  use: string;
  /** The processes that rely on it. Empty for a file such as /etc/passwd, which leads to root whatever runs. */
  pids: number[];
  uid?: number;
  mode?: string;
}

/** A limit that is not set is left out. */
export interface Limits {
  /** By our control group. */
  memoryBytes?: number;
  cpus?: number;
  processes?: number;
  /** By our own affinity and resource limits. */
  allowedCpus?: number;
  userProcesses?: number;
  openFiles?: number;
  addressSpaceBytes?: number;
  fileBytes?: number;
}

/** What the tenant can reach, going by modes and files. */
export interface Access {
  /** Ours, of those that are listed as a way to root. */
  privilegedGroups: string[];
  sudoRules: SudoRule[];
  devices: FileFacts[];
  setIdPrograms: FileFacts[];
  capablePrograms: CapableProgram[];
  socketFiles: FileFacts[];
  serviceFiles: OpenServiceFile[];
  places: FileFacts[];
  limits: Limits;
}

/** A capture's text as typed values. Naming the box is left to the analysis. */
export interface Facts {
  machine: Machine;
  tenant: Tenant;
  /** What a container manager or systemd-detect-virt calls our container. */
  containerNames: string[];
  /** The catalogued paths that exist. */
  markers: string[];
  processes: Processes;
  sockets: Socket[];
  mounts: Mount[];
  disks: Disk[];
  /** The top of each read-only disk that holds a running program. */
  programDisks: Listing[];
  boot: Boot;
  environment: Variable[];
  network: Network;
  egress: Egress;
  vault?: Vault;
  credentialFiles: FileFacts[];
  credentialVariables: string[];
  secrets: SecretInFile[];
  runtimeSockets: FileFacts[];
  access: Access;
  inventory: Record<string, string | undefined>[];
}
