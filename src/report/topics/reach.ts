import { addressAndPort, type BindScope, bindScope, portListeners } from "../../analyze/ports.ts";
import { probes } from "../../catalogue/probes.ts";
import type { Facts } from "../../sources/facts.ts";
import { type Mount, mountOf } from "../../sources/mounts.ts";
import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { globAny } from "../../util/glob.ts";
import { compact, count, listOf } from "../../util/text.ts";
import { formatSize } from "../../util/units.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { type Block, type Section, section, table } from "../document.ts";
import type { Report } from "../types.ts";
import { code, codes, listed, prose, say } from "./words.ts";

/** Docker binds these into every container. */
const DOCKER_NETWORK_FILE = /^\/etc\/(?:hosts|hostname|resolv\.conf)$/;
const KERNEL_TREE = /^\/(?:proc|sys|dev|run)(?:\/|$)/;

const SCOPE_WORDS: Record<BindScope, string> = {
  loopback: "only this box",
  "one-address": "whatever can reach that address",
  any: "whatever can reach the box",
};

function writablePlacesParagraph({ access, mounts, tenant }: Facts): Block | undefined {
  const paths = (fits: (place: FileFacts) => unknown): string[] => access.places.filter(fits).map(({ path }) => path);
  const isOnReadOnly = ({ path }: FileFacts): boolean => mountOf(mounts, path)?.readOnly === true;
  const open = paths(({ isWritable }) => isWritable);
  const readOnly = paths((place) => place.isWritable === false && isOnReadOnly(place));
  const closed = paths((place) => place.isWritable === false && !isOnReadOnly(place));
  const inMemory = open.filter((path) => mountOf(mounts, path)?.type === "tmpfs");
  return prose(
    open.length && say`Of the usual places, you can write in ${codes(open, 10)}.`,
    inMemory.length && say`What you put in ${codes(inMemory)} is kept in memory.`,
    readOnly.length && say`A write in ${codes(readOnly, 8)} fails because the mount is read-only.`,
    closed.length &&
      say`In ${codes(closed, 8)} it fails because ${tenant.uid === 0 ? "something other than the mount refuses it" : "you lack the permission"}.`,
  );
}

/** The mounts whose contents come from the host, a file server or outside the container. */
function sharedFolders({ mounts, tenant }: Facts): Mount[] {
  const isContained = tenant.namespaces.pid === "child";
  return mounts.filter(({ at, type = "", root, isHidden }) => {
    const isBound = isContained && root !== "/" && root !== at && !["tmpfs", "overlay"].includes(type);
    const isOrdinary =
      isHidden || at === "/" || DOCKER_NETWORK_FILE.test(at) || KERNEL_TREE.test(at) || type === "fuse.lxcfs";
    return !isOrdinary && (isBound || globAny(probes.access.sharedFileSystems, type));
  });
}

function sharedFoldersParagraph(facts: Facts): Block | undefined {
  const shares = sharedFolders(facts).map(({ at, type, root, readOnly }) => {
    const mode = readOnly === undefined ? "" : readOnly ? ", read-only" : ", writable";
    return say`${code(at)} (${root === "/" ? type : say`from ${code(root)}`}${mode})`;
  });
  return prose(shares.length && say`Shared in from outside: ${listed(shares, 6)}.`);
}

function limitsParagraph({ access: { limits }, machine }: Facts): Block | undefined {
  const { cpuCount, memoryBytes } = machine;
  const cpus = Math.min(limits.cpus ?? Infinity, limits.allowedCpus ?? Infinity);
  const hasFewerCpus = cpus < (cpuCount ?? 0);
  const memory =
    limits.memoryBytes !== undefined && limits.memoryBytes < (memoryBytes ?? Infinity) && limits.memoryBytes;
  const processes = Math.min(limits.processes ?? Infinity, limits.userProcesses ?? Infinity);
  const others = compact([
    Number.isFinite(processes) && `${processes} processes and threads`,
    limits.openFiles && `${limits.openFiles} open files for each process`,
    limits.addressSpaceBytes && `${formatSize(limits.addressSpaceBytes)} of address space for each process`,
    limits.fileBytes && `${formatSize(limits.fileBytes)} for each file`,
  ]);
  return prose(
    hasFewerCpus &&
      `The machine shows ${count(cpuCount ?? 0, "CPU")}, but you get the time of ${Number(cpus.toFixed(2))}.`,
    memory &&
      `${memoryBytes ? `It shows ${formatSize(memoryBytes)} of memory, but your` : "Your"} control group stops you at ${formatSize(memory)}.`,
    others.length && !hasFewerCpus && !memory && "No visible limit holds you below the machine's CPUs and memory.",
    others.length && `You may have ${listOf(others)}.`,
  );
}

function confinementParagraph({ tenant }: Facts): Block | undefined {
  const label = tenant.securityLabel?.replace(/^(?:unconfined.*|kernel)$/, "");
  return prose(
    tenant.seccomp &&
      tenant.seccomp !== "off" &&
      'A seccomp filter refuses some system calls, often with "Operation not permitted". Which ones cannot be seen.',
    tenant.noNewPrivileges && "NoNewPrivs is set, so sudo and other setuid programs give you no rights.",
    label && say`A security module confines you under the label ${code(label)}.`,
    tenant.rootOutside !== undefined && `Your root is only uid ${tenant.rootOutside} outside.`,
    tenant.seccomp === "off" &&
      tenant.noNewPrivileges === false &&
      !label &&
      "No seccomp filter or security label confines you.",
  );
}

function listenersTable(facts: Facts): Block {
  const rows = portListeners(facts).map((socket) => [
    `${socket.protocol} ${addressAndPort(socket)}`,
    SCOPE_WORDS[bindScope(socket)],
    facts.processes.list.find(({ pid }) => pid === socket.pids[0] && pid)?.label ??
      (socket.uid === undefined ? "" : `a process of uid ${socket.uid}`),
  ]);
  return table(["Listens on", "Open to", "Held by"], [...new Map(rows.map((row) => [row[0], row])).values()]);
}

/** What the tenant can write and use, what confines it, and which ports are open. */
export function reachSection(report: Report): Section {
  const { facts } = report;
  return section("What you can do here", [
    writablePlacesParagraph(facts),
    sharedFoldersParagraph(facts),
    limitsParagraph(facts),
    terminal(facts.access.limits.memoryBytes || facts.access.limits.processes ? consoleBlocks(report, ["limits"]) : []),
    confinementParagraph(facts),
    listenersTable(facts),
  ]);
}
