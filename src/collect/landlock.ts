import type { Stats } from "node:fs";
import { effectiveId, statusField } from "../formats/proc-status.ts";
import type { Outcome } from "../model/outcome.ts";
import type { LandlockSign } from "../sources/landlock.ts";
import { compact, splitWords } from "../util/text.ts";

// No file says whether a process is in a Landlock domain, and access(2) does not know. Two effects give it away.
// - Rules only ever allow, for a whole tree. So a ruleset that hides any folder cannot let `/` be listed.
// - Whatever its rules, a domain closes the /proc links of every process outside it. That shows a ruleset that only
//   restricts writes, provided that another process of our user is in view. See "Ptrace restrictions" in landlock(7).

/** What the search needs of `Files`. */
interface Probe {
  read(path: string): Outcome<string>;
  link(path: string): Outcome<string>;
  list(path: string): Outcome<string[]>;
  stat(path: string, follow: boolean): Outcome<Stats>;
  /** Whether access(2) allows what a real open refuses. */
  isRefusedOnOpen(path: string, action: "read" | "write"): boolean;
}

/** A ruleset may let every folder be listed and still hide files, so some that hold no secret are opened too. */
const READ_PROBES = ["/", "/tmp", "/etc/passwd", "/proc/version", "~", "~/.profile", "~/.bashrc"];
const WRITE_PROBES = ["~", "/tmp", "/var/tmp", "/dev/shm", "/", "/etc"];
const MAX_PROCESSES = 2000;
const MAX_PEERS = 32;
const CAP_SYS_PTRACE = 1n << 19n;
const INITIAL_USER_NAMESPACE = "user:[4026531837]";
/** An owner that tells nothing: a process that is not dumpable is shown as root's, or as nobody's in a namespace. */
const UNTELLING_UIDS = ["0", "65534"];
/** AppArmor's and SELinux's labels for a process that they do not restrict. */
const UNCONFINED = /^(?:$|kernel$|unconfined$|\w+:unconfined_r:unconfined_t\b)|\((?:complain|unconfined)\)$/;

function capabilities(status: string, set: string): bigint {
  return BigInt(`0x${/^[0-9a-f]+$/.exec(statusField(status, set) ?? "")?.[0] ?? 0}`);
}

/** Undefined if it is withheld. Without a module that gives labels, the read fails in another way. */
function labelOf(probe: Probe, pid: string): string | undefined {
  const { status, value = "" } = probe.read(`/proc/${pid}/attr/current`);
  return status === "denied" ? undefined : value.replaceAll("\0", "").trim();
}

function hasLandlock(probe: Probe): boolean {
  const modules = probe.read("/sys/kernel/security/lsm").value;
  if (modules) return modules.includes("landlock");
  const [major = 5, minor = 13] = probe.read("/proc/sys/kernel/osrelease").value?.match(/\d+/g)?.map(Number) ?? [];
  return major > 5 || (major === 5 && minor >= 13);
}

function rivalOf(probe: Probe, hasNoNewPrivs: boolean): LandlockSign["rival"] {
  if (!hasLandlock(probe)) return "kernel";
  const label = labelOf(probe, "self");
  if (label === undefined || !UNCONFINED.test(label)) return "security-module";
  // Only a process with CAP_SYS_ADMIN can enter a domain without it.
  return hasNoNewPrivs ? undefined : "privileges";
}

/** A process that only Landlock should be able to close to us: it passes each other test of ptrace(2)'s read access. */
function closedPeer(probe: Probe, ours: string): LandlockSign | undefined {
  const isInitial = probe.link("/proc/self/ns/user").value === INITIAL_USER_NAMESPACE;
  const held = capabilities(ours, "CapEff");
  const mayInspectAll = isInitial && (held & CAP_SYS_PTRACE) !== 0n;
  const uid = effectiveId(statusField(ours, "Uid")) ?? "0";
  if (!mayInspectAll && UNTELLING_UIDS.includes(uid)) return undefined;

  const isDumpable = (pid: string): boolean => String(probe.stat(`/proc/${pid}/status`, false).value?.uid) === uid;
  const isClosed = (pid: string): boolean => probe.link(`/proc/${pid}/cwd`).status === "denied";
  function isPeer(pid: string): boolean {
    const theirs = probe.read(`/proc/${pid}/status`).value;
    if (theirs === undefined || labelOf(probe, pid) !== labelOf(probe, "self")) return false;
    if (mayInspectAll) return true;
    const hasOurIds = ["Uid", "Gid"].every((key) =>
      splitWords(statusField(theirs, key) ?? "?").every((id) => id === effectiveId(statusField(ours, key))),
    );
    const mapOf = (each: string): string | undefined => probe.read(`/proc/${each}/uid_map`).value;
    return hasOurIds && !(capabilities(theirs, "CapPrm") & ~held) && mapOf(pid) === mapOf("self") && isDumpable(pid);
  }

  const pids = (probe.list("/proc").value ?? []).filter((name) => /^\d+$/.test(name)).slice(0, MAX_PROCESSES);
  // The oldest come first, since they are the likeliest to be outside the domain.
  const candidates = pids.filter((pid) => mayInspectAll || isDumpable(pid)).sort((a, b) => Number(a) - Number(b));
  // A process that is ending, or changing its user, is refused for a moment too. So the link is read twice.
  const pid = candidates.slice(0, MAX_PEERS).find((each) => isClosed(each) && isPeer(each) && isClosed(each));
  if (!pid) return undefined;
  // Two namespaces can have the same map, and a process in another one is closed anyway.
  return { sign: "process-closed", path: `/proc/${pid}/cwd`, rival: isInitial ? undefined : "user-namespace" };
}

/** The signs that access(2) does not tell the whole truth here. Only with `tryWrites` is anything opened for writing. */
export function findLandlockSigns(probe: Probe, home: string | undefined, tryWrites: boolean): LandlockSign[] {
  function refused(action: "read" | "write", paths: readonly string[]): LandlockSign | undefined {
    const path = paths
      .map((each) => (each.startsWith("~") && home ? home + each.slice(1) : each))
      .find((each) => each.startsWith("/") && probe.isRefusedOnOpen(each, action));
    return path ? { sign: `${action}-refused`, path } : undefined;
  }
  const status = probe.read("/proc/self/status").value ?? "";
  const hasNoNewPrivs = statusField(status, "NoNewPrivs") === "1";
  const signs = compact([
    refused("read", READ_PROBES),
    tryWrites && refused("write", [probe.link("/proc/self/cwd").value ?? "", ...WRITE_PROBES]),
    hasNoNewPrivs && hasLandlock(probe) && closedPeer(probe, status),
  ]);
  const rival = signs.length ? rivalOf(probe, hasNoNewPrivs) : undefined;
  return signs.map((sign) => ({ ...sign, rival: rival ?? sign.rival }));
}
