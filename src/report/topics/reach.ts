import { listenerInArguments } from "../../analyze/listeners.ts";
import { addressAndPort, bindScope, portListeners } from "../../analyze/ports.ts";
import type { BindScope } from "../../formats/address.ts";
import { Sources } from "../../model/records.ts";
import type { Facts } from "../../sources/facts.ts";
import { mountOf } from "../../sources/mounts.ts";
import type { Process } from "../../sources/processes.ts";
import { REACHED } from "../../sources/reach-files.ts";
import type { FileFacts } from "../../sources/shared/file-facts.ts";
import type { Socket } from "../../sources/sockets.ts";
import { compact, count, listOf } from "../../util/text.ts";
import { formatSize } from "../../util/units.ts";
import type { Box } from "../box.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { type Block, type Section, section, table } from "../document.ts";
import { code, codes, prose, say } from "./words.ts";

const SCOPE_WORDS: Record<BindScope, string> = {
  loopback: "only this box",
  "one-address": "whatever can reach that address",
  any: "whatever can reach the box",
};

function placesTable({ writablePlaces }: Facts): Block {
  const rows = writablePlaces.map(({ path, backing, bytes, freeBytes = 0 }) => [
    path,
    backing,
    bytes ? `${formatSize(freeBytes)} of ${formatSize(bytes)}` : "",
  ]);
  return table(["You can write in", "Stored in", "Free"], rows);
}

function closedPlacesParagraph({ access, mounts, tenant }: Facts): Block | undefined {
  const paths = (fits: (place: FileFacts) => unknown): string[] => access.places.filter(fits).map(({ path }) => path);
  const isOnReadOnly = ({ path }: FileFacts): boolean => mountOf(mounts, path)?.readOnly === true;
  const readOnly = paths((place) => place.isWritable === false && isOnReadOnly(place));
  const closed = paths((place) => place.isWritable === false && !isOnReadOnly(place));
  return prose(
    readOnly.length && say`A write in ${codes(readOnly, 8)} fails because the mount is read-only.`,
    closed.length &&
      say`In ${codes(closed, 8)} it fails because ${tenant.uid === 0 ? "something other than the mount refuses it" : "you lack the permission"}.`,
  );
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

/** The process that holds a listener, or else the only one of its user's whose arguments name the port. */
export function holderOf(socket: Socket, facts: Facts): Process | undefined {
  const { list } = facts.processes;
  return (
    list.find(({ pid }) => pid && pid === socket.pids[0]) ??
    list.find((process) => process.uid === socket.uid && listenerInArguments(process, facts) === socket)
  );
}

function describeHolder(socket: Socket, facts: Facts): string {
  const holder = holderOf(socket, facts);
  if (holder) return socket.pids.length ? holder.label : `probably ${holder.label}`;
  return socket.uid === undefined ? "" : `a process of uid ${socket.uid}`;
}

function listenersTable(facts: Facts): Block {
  const rows = portListeners(facts).map((socket) => [
    `${socket.protocol} ${addressAndPort(socket)}`,
    SCOPE_WORDS[bindScope(socket)],
    describeHolder(socket, facts),
  ]);
  return table(["Listens on", "Open to", "Held by"], [...new Map(rows.map((row) => [row[0], row])).values()]);
}

/** What --reach found, in figures. The capture has the paths. */
export function reachParagraph({ sources }: Box): Block | undefined {
  const walk = sources["reach-files"];
  if (!walk || walk.status === "skipped") return undefined;
  const records = new Sources(sources).records(REACHED);
  const [untried, settled] = [true, false].map((wanted) => records.filter(({ can }) => can?.includes("?") === wanted));
  const total = (noun: string, fits: (record: (typeof records)[number]) => unknown): string =>
    count(settled?.filter(fits).length ?? 0, noun);
  const places = total("place", ({ type, can }) => (type === "file" || type === "folder") && can?.includes("w"));
  const programs = total("set-id program", ({ setuid, setgid }) => setuid ?? setgid);
  const devices = total("device", ({ device }) => device);
  const sockets = total("socket", ({ type }) => type === "socket");
  const cut = records.findLast(({ inside }) => inside === "cut");
  return prose(
    records.length
      ? `The walk found ${places} that you can write, ${programs} that you can run, and ${devices} and ${sockets} that you can open.`
      : `The files could not be walked: ${walk.note ?? walk.status}.`,
    walk.status === "truncated" && say`It was cut short${cut && say` in ${code(cut.path)}`}, so there may be more.`,
    untried?.length &&
      `That leaves out ${count(untried.length, "path")} that Landlock may refuse, since they were not tried.`,
  );
}

/** For --full: where the tenant can write, what it may use, and which ports are open. */
export function reachSection(box: Box): Section {
  const { facts } = box;
  return section("Where you can write, and your limits", [
    reachParagraph(box),
    placesTable(facts),
    closedPlacesParagraph(facts),
    limitsParagraph(facts),
    terminal(facts.access.limits.memoryBytes || facts.access.limits.processes ? consoleBlocks(box, ["limits"]) : []),
    listenersTable(facts),
  ]);
}
