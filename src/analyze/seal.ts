import { heldCapabilities } from "../formats/capabilities.ts";
import { classifyProgram } from "../process/program-class.ts";
import { containsMask } from "../redact/values.ts";
import type { Facts, Tenant } from "../sources/facts.ts";
import { type Mount, mountOf, SYSTEM_MOUNTS } from "../sources/mounts.ts";
import type { Process } from "../sources/processes.ts";
import { splitWords } from "../util/text.ts";
import type { Inspection, ProgramSeal, YesNo } from "./types.ts";

const UNMAPPED_ID = 65534;
/** File systems that can only be mounted read-only. */
const READ_ONLY_TYPES = ["squashfs", "erofs", "iso9660", "cramfs"];

export interface Pid1Access {
  dumpable: YesNo;
  memory: "refused" | "allowed" | "unknown";
  because:
    | "yama-forbids"
    | "links-closed"
    | "too-little-seen"
    | "yama-needs-capability"
    | "security-module"
    | "no-obstacle";
}

function hasOurIds(process: Process, tenant: Tenant): boolean {
  const hasOurGroup = process.gid === undefined || tenant.gid === undefined || process.gid === tenant.gid;
  return process.uid === tenant.uid && hasOurGroup && !process.isSetId;
}

/** Root without CAP_SYS_PTRACE, as in Docker, is refused by another user's process, but could switch to that user. */
function isClosedOnlyByItsUser({ uid }: Process, { capabilities }: Tenant): boolean {
  const couldBecome = uid !== 0 && uid !== UNMAPPED_ID && capabilities?.includes("CAP_SETUID") !== false;
  return couldBecome && uid !== undefined && !capabilities?.includes("CAP_SYS_PTRACE");
}

/** Whether the tenant can read the process's links in /proc, and if not, whether that proves a seal. */
export function inspectionOf(process: Process, tenant: Tenant): Inspection {
  if (process.links === "ok") return "allowed";
  if (process.links === undefined || tenant.uid === undefined) return "unknown";
  if (hasOurIds(process, tenant)) return "sealed";
  if (tenant.uid !== 0) return "not-root";
  return isClosedOnlyByItsUser(process, tenant) ? "unknown" : "sealed";
}

export function programPath({ program, exe, args }: Process): string | undefined {
  const path = program?.path ?? exe ?? splitWords(args ?? "")[0];
  // If the script is not known, the path of its interpreter would be misleading.
  const isInterpreter = !program?.path && classifyProgram(path ?? "") === "interpreter";
  return path?.startsWith("/") && !isInterpreter ? path : undefined;
}

/** Whether the program is certainly on this mount, which a hidden mount or a masked path can put in doubt. */
export function isSurelyOn(mount: Mount, { program }: Process, { mounts }: Facts): boolean {
  if (mount.mayBeHidden) return false;
  if (!containsMask(mount.at)) return true;
  // A masked path can stand for several mounts, so all of them must agree with the test of the program's file.
  const samePoint = mounts.filter(({ at, isHidden }) => at === mount.at && !isHidden);
  return program?.isWritable === !mount.readOnly && samePoint.every(({ readOnly }) => readOnly === mount.readOnly);
}

export function programMount(process: Process, { mounts }: Facts): Mount | undefined {
  const path = process.program?.code ?? programPath(process);
  return path === undefined ? undefined : mountOf(mounts, path);
}

export function dedicatedReadOnlyMount(process: Process, facts: Facts): string | undefined {
  const mount = programMount(process, facts);
  return mount?.readOnly && !SYSTEM_MOUNTS.includes(mount.at) && isSurelyOn(mount, process, facts)
    ? mount.at
    : undefined;
}

/** What keeps the tenant from changing the program's file, if anything does. */
export function programSealOf(process: Process, facts: Facts): ProgramSeal {
  const { tenant, disks } = facts;
  const mount = programMount(process, facts);
  if (process.program?.isWritable) return "writable";
  if (!mount?.readOnly) return mount && process.program?.isWritable === false ? "not-ours" : "unknown";
  if (!isSurelyOn(mount, process, facts)) return "unknown";
  const disk = disks.find(({ name, mountPoints }) => mount.source === `/dev/${name}` || mountPoints.includes(mount.at));
  if (disk?.isReadOnly || READ_ONLY_TYPES.includes(mount.type ?? "")) return "read-only-device";
  // The kernel locks a mount that a user namespace has inherited.
  const mayRemount = tenant.namespaces.user === "child" ? false : tenant.capabilities?.includes("CAP_SYS_ADMIN");
  if (mayRemount === false || (mayRemount === undefined && tenant.uid)) return "read-only-mount";
  return mayRemount && disk?.isReadOnly === false ? "remountable" : "unknown";
}

/** No file shows the dumpable flag. It is deduced from the owner of /proc/1/status, or from who is refused. */
function dumpability(init: Process, tenant: Tenant): YesNo {
  const ids = `${init.uid}:${init.gid}`;
  if (init.uid === undefined || init.uid === UNMAPPED_ID || init.gid === UNMAPPED_ID) return "unknown";
  if (ids !== "0:0" && init.statusOwner === ids) return "yes";
  if (ids !== "0:0" && init.statusOwner === "0:0") return "no";
  const ours = tenant.capabilities;
  if (!ours || ours.includes("CAP_SYS_PTRACE")) return "unknown";
  if (init.links === "ok") return "yes";
  const isCovered = heldCapabilities(init.capabilityMask)?.every((capability) => ours.includes(capability));
  return init.links === "denied" && hasOurIds(init, tenant) && isCovered ? "no" : "unknown";
}

/** Whether /proc/1/mem would open, told from the checks that the kernel makes. It is never tried. */
function memoryAccess(init: Process, tenant: Tenant): Omit<Pid1Access, "dumpable"> {
  const { yama, capabilities, securityLabel = "unconfined" } = tenant;
  if (yama === 3) return { memory: "refused", because: "yama-forbids" };
  if (init.links === "denied") return { memory: "refused", because: "links-closed" };
  if (!init.links || !capabilities) return { memory: "unknown", because: "too-little-seen" };
  if (yama && !capabilities.includes("CAP_SYS_PTRACE")) return { memory: "refused", because: "yama-needs-capability" };
  const isConfined = !/unconfined|^kernel$/.test(securityLabel) || tenant.securityModules?.includes("bpf");
  return isConfined ? { memory: "unknown", because: "security-module" } : { memory: "allowed", because: "no-obstacle" };
}

/** Undefined if the scan is PID 1, or under an emulated kernel, whose /proc does not follow Linux's rules. */
export function pid1Access({ processes, tenant }: Facts, isOpaque: boolean): Pid1Access | undefined {
  const init = processes.list.find(({ pid }) => pid === 1);
  if (!init?.links || isOpaque) return undefined;
  return { dumpable: dumpability(init, tenant), ...memoryAccess(init, tenant) };
}
