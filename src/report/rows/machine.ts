import type { Analysis } from "../../analyze/analyze.ts";
import { ageSeconds, isContained, type Milestone, milestones, startOf, wasRestored } from "../../analyze/timeline.ts";
import { probes } from "../../catalogue/probes.ts";
import { type Disk, mayHideDisk } from "../../sources/disks.ts";
import type { Facts } from "../../sources/facts.ts";
import { mountOf } from "../../sources/mounts.ts";
import { compact, count, someOf, unique } from "../../util/text.ts";
import { formatSeconds, formatSize } from "../../util/units.ts";
import { describeStack, isProduct } from "../summary.ts";
import { type Cell, cell, reported, unobservable, verbatim } from "./cell.ts";

export const MILESTONE_WORDS: Record<Milestone["id"], string> = {
  init: "init",
  harness: "the harness",
  "started-up": "the end of start-up",
};

/** A container that started later than this was not booted with its host, so the delay is not reported. */
const SAME_START_SECONDS = 120;

export function isolation({ stack, facts }: Analysis): Cell {
  const { vmm, containers } = stack;
  const { machine, tenant } = facts;
  const isKvm = [...machine.logMessages, ...machine.clocksources, ...machine.detectedVms].some((text) =>
    /\bkvm\b/i.test(text),
  );
  const transports = unique(compact(machine.virtio.map(({ transport }) => transport?.toUpperCase())));
  const isVm = !["none", "unknown"].includes(vmm.id);
  const layers = `${describeStack(stack)}${isVm && isKvm ? ", with KVM" : ""}`;
  const isUnseen = vmm.id === "unknown" && !containers.length;
  return cell(isUnseen ? "unobservable" : vmm.id === "unknown" ? (containers[0]?.basis ?? vmm.basis) : vmm.basis, [
    containers.slice(-1).some(isProduct) ? verbatim(layers) : layers,
    tenant.rootOutside !== undefined && `a user namespace, where root is uid ${tenant.rootOutside} outside`,
    machine.kernelRelease && `kernel ${machine.kernelRelease}`,
    transports.length && `virtio over ${transports.join(" and ")}`,
    isVm && machine.dmi?.length === 0 && "no DMI",
  ]);
}

export function fleet({ stack }: Analysis): Cell {
  const platform = stack.platformEntries.findLast(({ category }) => category !== "local") ?? stack.platformEntries[0];
  if (platform) return cell("catalogue", [platform.fleet]);
  return unobservable(
    stack.candidates.some(({ kind }) => kind === "platform")
      ? "Not known; the markers seen are too weak to name a platform"
      : "Not known; nothing seen points to a catalogued platform",
  );
}

function desktops({ processes, environment }: Facts): string[] {
  const running = Object.entries(probes.processes.desktops)
    .filter(([name]) => processes.list.some(({ label }) => label === name))
    .map(([, desktop]) => desktop);
  return unique(compact([environment.find(({ name }) => name === "XDG_CURRENT_DESKTOP")?.value, ...running]));
}

export function guest({ facts }: Analysis): Cell {
  const { machine, tenant, processes } = facts;
  const age = ageSeconds(facts);
  const init = processes.list.find(({ pid }) => pid === 1);
  const size = compact([
    machine.cpuCount && count(machine.cpuCount, "CPU"),
    machine.memoryBytes && `${formatSize(machine.memoryBytes)} RAM`,
  ]);
  const clauses = [
    verbatim(machine.distribution),
    init && (processes.selfPid === 1 ? "PID 1 is guestscope itself" : `PID 1 is ${init.label}`),
    verbatim(desktops(facts).join(" on ")),
    size.join(", "),
    machine.hostname && `host name ${machine.hostname}`,
    tenant.uid !== undefined
      ? verbatim(`uid ${tenant.uid}${tenant.name ? ` (${tenant.name})` : ""}`)
      : tenant.name && `user ${tenant.name}`,
    age && `up ${formatSeconds(Math.round(age))}`,
  ];
  return cell("observed", clauses, "Not seen; /etc/os-release, ps and id would show it");
}

export function describeDisk({ label, bytes, mountPoints, protection }: Disk): string {
  return compact([
    label,
    bytes && formatSize(bytes),
    protection.length && `(${protection.join(", ")})`,
    mountPoints.length && `at ${someOf(mountPoints, 2)}`,
  ]).join(" ");
}

/** Whole devices, without the partitions and volumes made of them. */
export function wholeDisks({ disks }: Facts, owner?: Disk["owner"]): Disk[] {
  const names = new Set(disks.map(({ name }) => name));
  return disks.filter((disk) => (!owner || disk.owner === owner) && !disk.parents.some((parent) => names.has(parent)));
}

export function disks({ facts, coverage }: Analysis): Cell {
  const group = (lead: string, owner: Disk["owner"]): string | undefined => {
    const members = wholeDisks(facts, owner).map(describeDisk);
    return members.length ? `${lead} ${someOf(members, 6)}` : undefined;
  };
  const root = mountOf(facts.mounts, "/");
  const sawEveryUse = coverage.isComplete("mounts") && !facts.mounts.some(mayHideDisk);
  const clauses = [
    group("yours (writable):", "yours"),
    group("theirs (read-only):", "theirs"),
    group(sawEveryUse ? "not mounted here:" : "not known whose:", "unknown"),
    !facts.disks.length && coverage.isComplete("disks") && !root?.source?.startsWith("/dev/") && "no block devices",
    root?.type && !root.source?.startsWith("/dev/") && `the root is ${root.readOnly ? "read-only " : ""}${root.type}`,
  ];
  return cell("observed", clauses, "Not seen; lsblk would show them");
}

function whyNoTimings(facts: Facts): string {
  if (isContained(facts)) return "the kernel's times are the host's, not this container's";
  if (wasRestored(facts)) return "after a restore the kernel's times are the template's, not this start's";
  return "the kernel log or systemd-analyze would show it";
}

export function boot({ facts, roles }: Analysis): Cell {
  const { systemd, doubtfulPhases } = facts.boot;
  const origin = isContained(facts) ? "from the container's start " : "";
  const moments = milestones(facts, roles.harnesses[0]?.process.pid)
    .filter(({ id }) => id !== "started-up")
    .map(({ id, seconds }) => `${formatSeconds(seconds)} ${origin}to ${MILESTONE_WORDS[id]}`);
  const phases = systemd?.phases.map(({ name, seconds }) => `${formatSeconds(seconds)} ${name}`).join(" + ");
  const began = isContained(facts) && startOf(facts, 1);
  const timings = compact([
    began && began < SAME_START_SECONDS && `The container began ${formatSeconds(began)} after its kernel`,
    moments.join(", "),
    phases && (systemd?.totalSeconds ? `${phases} = ${formatSeconds(systemd.totalSeconds)}` : phases),
    systemd?.target &&
      `${systemd.target} ${systemd.targetSeconds === undefined ? "was never reached" : `after ${formatSeconds(systemd.targetSeconds)}`}`,
    systemd?.isStillBooting && "systemd is still booting",
    ...doubtfulPhases.map(({ name, seconds }) => `${formatSeconds(seconds)} of ${name} is implausible and left out`),
  ]);
  if (!timings.length) return unobservable(`Not seen; ${whyNoTimings(facts)}`);
  const warning = `after a restore these ${isContained(facts) ? "may be" : "are"} the template's timings, not this start's`;
  return cell("observed", [...timings.map(verbatim), wasRestored(facts) && warning]);
}

export function sessionMode({ processes }: Facts): string | undefined {
  return compact(processes.list.map(({ args }) => /--session-mode[ =][a-z-]+/.exec(args ?? "")?.[0]))[0];
}

export function lifecycle(analysis: Analysis): Cell {
  const { boot, machine } = analysis.facts;
  const mode = sessionMode(analysis.facts);
  const signs = compact([
    boot.restores && `restored from a snapshot at least ${boot.restores === 1 ? "once" : count(boot.restores, "time")}`,
    boot.countsRestores &&
      !boot.restores &&
      "booted, not restored: the interrupt that marks a restore was never raised",
    boot.clockGapSeconds && `the clock jumped ${formatSeconds(boot.clockGapSeconds)} after boot, as on a restore`,
    mode && `started with ${mode}`,
    machine.virtio.some(({ type }) => type === "balloon") && "a balloon device lets the host reclaim memory",
  ]);
  const otherwise = "Not visible in one capture; diff two to tell a restore from a new boot";
  return cell(signs.length ? "inferred" : "catalogue", [...signs, reported(analysis, "lifecycle")], otherwise);
}
