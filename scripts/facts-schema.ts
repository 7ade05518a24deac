import * as z from "zod/mini";
import type { Facts } from "../src/sources/facts.ts";
import { ATTEMPT_ENDINGS } from "../src/sources/tls.ts";

const text = z.string();
const texts = z.array(text);
const number = z.number();
const flag = z.boolean();

/** An object with some fields that are always there, and some that are left out when they were not seen. */
function fields<Always extends z.core.$ZodShape, IfSeen extends z.core.$ZodShape>(always: Always, ifSeen: IfSeen) {
  return z.extend(z.partial(z.object(ifSeen)), always);
}

const machine = fields(
  {
    bootLine: z.object({ kernel: texts, init: texts }),
    acpiIds: texts,
    acpiDevices: z.array(fields({ id: text }, { path: text })),
    deviceTree: texts,
    mmioSlots: z.array(z.object({ size: number, base: number })),
    virtio: z.array(fields({ type: text }, { vendor: text, transport: z.enum(["mmio", "pci"]) })),
    pci: z.array(fields({ id: text }, { subsystem: text })),
    clocksources: texts,
    xen: texts,
    detectedVms: texts,
    logMessages: texts,
  },
  {
    hostname: text,
    distribution: text,
    kernelRelease: text,
    kernelVersion: text,
    kernelBuild: text,
    cpuCount: number,
    cpuVendor: text,
    cpuModel: text,
    hasHypervisorFlag: flag,
    memoryBytes: number,
    dmi: texts,
  },
);

const tenant = fields(
  { namespaces: z.record(text, z.enum(["initial", "child"])), cgroups: texts },
  {
    uid: number,
    gid: number,
    name: text,
    capabilities: texts,
    removedCapabilities: texts,
    seccomp: z.enum(["off", "strict", "filter"]),
    seccompFilters: number,
    noNewPrivileges: flag,
    tracerPid: number,
    yama: number,
    securityModules: texts,
    securityLabel: text,
    rootOutside: number,
  },
);

const identity = fields(
  { dependencies: z.array(fields({ name: text }, { version: text })) },
  {
    sha256: text,
    sample: text,
    ecosystem: text,
    package: text,
    version: text,
    toolchain: text,
    dependencyCount: number,
  },
);

const program = fields(
  { via: text, found: texts, crates: texts },
  {
    path: text,
    status: text,
    bytes: number,
    isWritable: flag,
    runtime: text,
    code: text,
    foundIn: text,
    files: number,
    isFollowed: flag,
    identity,
  },
);

const process = fields(
  {
    name: text,
    label: text,
    kind: z.enum(["init", "shell", "utility", "login", "jail", "interpreter", "runner", "custom"]),
    isSetId: flag,
  },
  {
    pid: number,
    ppid: number,
    args: text,
    exe: text,
    cwd: text,
    uid: number,
    gid: number,
    hasTerminal: flag,
    startSeconds: number,
    links: z.enum(["ok", "denied"]),
    statusOwner: text,
    capabilityMask: text,
    sockets: texts,
    program,
    startedBy: fields({ manager: text, name: text, variables: texts }, { path: text }),
  },
);

const processes = fields(
  { list: z.array(process), hasAllNear: flag, hasAllCustom: flag },
  {
    selfPid: number,
    total: number,
    kernelThreads: number,
    search: fields({ sought: texts }, { bytes: number, seconds: number }),
  },
);

const socket = fields(
  { protocol: z.enum(["tcp", "udp", "unix", "vsock"]), isListening: flag, pids: z.array(number) },
  { address: text, port: number, uid: number, isHint: flag },
);

const mount = fields(
  { at: text, root: text, options: texts },
  { type: text, source: text, device: text, readOnly: flag, bytes: number, isHidden: flag, mayBeHidden: flag },
);

const disk = fields(
  {
    name: text,
    label: text,
    type: z.enum(["disk", "part", "loop", "crypt", "verity", "lvm", "dm"]),
    parents: texts,
    mountPoints: texts,
    protection: texts,
    owner: z.enum(["yours", "theirs", "unknown"]),
  },
  { bytes: number, isReadOnly: flag, identity: text, written: z.object({ atMount: number, now: number }) },
);

const phases = z.array(z.object({ name: text, seconds: number }));

const unitTimes = z.array(fields({ unit: text }, { atSeconds: number, seconds: number }));

const boot = fields(
  {
    slowUnits: unitTimes,
    criticalChain: unitTimes,
    doubtfulPhases: phases,
    restores: number,
    interrupts: z.array(z.object({ name: text, count: number })),
  },
  {
    uptimeSeconds: number,
    bootedAt: number,
    bootId: text,
    machineId: text,
    initSeconds: number,
    systemd: fields({ phases, isStillBooting: flag }, { totalSeconds: number, target: text, targetSeconds: number }),
    clockGapSeconds: number,
    countsRestores: flag,
  },
);

const variables = z.array(fields({ name: text }, { value: text }));
const hostPins = z.array(z.object({ name: text, address: text }));

const network = z.object({
  interfaces: texts,
  addresses: z.array(fields({ address: text, kind: text }, { device: text })),
  routes: z.array(fields({ to: text }, { via: text, device: text })),
  resolvers: texts,
  hosts: hostPins,
  hasKubernetesHosts: flag,
  pins: hostPins,
  proxies: variables,
  authorities: z.array(fields({ path: text, variables: texts }, { subject: text, digest: text })),
});

const attempt = fields(
  {
    host: text,
    port: number,
    isSurvey: flag,
    outcome: z.enum(ATTEMPT_ENDINGS),
    chain: z.array(fields({ subject: text, issuer: text }, { validFrom: text, validTo: text, sha256: text })),
  },
  {
    address: text,
    addressFrom: text,
    proxy: text,
    failedAt: z.literal("proxy"),
    version: text,
    alpn: text,
    trust: z.enum(["public", "added", "none"]),
    problem: text,
  },
);

const files = z.array(
  fields(
    { path: text },
    {
      uid: number,
      mode: text,
      modified: number,
      isReadable: flag,
      isWritable: flag,
      isWrittenSinceBoot: flag,
      lifetime: text,
      kinds: texts,
    },
  ),
);

const vault = fields(
  { path: text, folders: texts, tiers: texts },
  { notes: number, links: number, author: text, committer: text, remote: text, remoteKind: text },
);

const access = z.object({
  privilegedGroups: texts,
  sudoRules: z.array(z.object({ path: text, command: text, needsPassword: flag })),
  devices: files,
  setIdPrograms: files,
  capablePrograms: z.array(z.object({ path: text, capabilities: texts })),
  socketFiles: files,
  serviceFiles: z.array(fields({ path: text, use: text, pids: z.array(number) }, { uid: number, mode: text })),
  places: files,
  limits: fields(
    {},
    {
      memoryBytes: number,
      cpus: number,
      processes: number,
      allowedCpus: number,
      userProcesses: number,
      openFiles: number,
      addressSpaceBytes: number,
      fileBytes: number,
    },
  ),
});

export const factsSchema = fields(
  {
    machine,
    tenant,
    containerNames: texts,
    markers: texts,
    processes,
    sockets: z.array(socket),
    mounts: z.array(mount),
    disks: z.array(disk),
    programDisks: z.array(fields({ folder: text, names: texts }, { count: number })),
    boot,
    environment: variables,
    network,
    egress: fields(
      { attempts: z.array(attempt) },
      { policy: z.enum(["open", "443-only", "proxy-only", "proxy-filtered", "closed"]) },
    ),
    credentialFiles: files,
    credentialVariables: texts,
    secrets: z.array(fields({ path: text }, { name: text, kind: text, lifetime: text })),
    runtimeSockets: files,
    access,
    inventory: z.array(z.record(text, z.optional(text))),
  },
  { vault },
) satisfies z.ZodMiniType<Facts>;

type EveryField<T> = T extends object ? { [Key in keyof T]-?: EveryField<NonNullable<T[Key]>> } : T;
type Covers<Schema extends EveryField<Facts>> = Schema;

/** This does not compile while the schema lacks a field of `Facts`, even an optional one. */
export type Checked = Covers<EveryField<z.infer<typeof factsSchema>>>;
