import { isStockService } from "../process/program-class.ts";
import type { Facts } from "../sources/facts.ts";
import { isCustom, type Process } from "../sources/processes.ts";
import type { Socket } from "../sources/sockets.ts";
import { unique } from "../util/text.ts";
import type { YesNo } from "./types.ts";

export const SSH_PORT = 22;

/** Whether the process runs neither a standard tool nor one of the distribution's daemons. */
export function isNonStock(process: Process): boolean {
  return isCustom(process) && !isStockService(process.label);
}

/** The sockets of a process, except UDP ones: any program that makes a DNS query holds one of those. */
export function socketsOf({ pid }: Process, facts: Facts): Socket[] {
  return facts.sockets.filter(({ pids, protocol }) => protocol !== "udp" && pid !== undefined && pids.includes(pid));
}

/** The TCP and vsock listeners that have no known PID, and that could belong to this process's user. */
export function unownedListeners({ uid }: Process, { sockets }: Facts): Socket[] {
  return sockets.filter(
    (socket) =>
      socket.isListening &&
      ["tcp", "vsock"].includes(socket.protocol) &&
      !socket.pids.length &&
      (socket.uid ?? uid) === uid,
  );
}

/** Whether the process's descriptors are unreadable, and one of those listeners could be its own. */
export function mayListenUnseen(process: Process, facts: Facts): boolean {
  return !process.sockets && unownedListeners(process, facts).length > 0;
}

function mentionsPort({ args = "" }: Process, port: number | undefined): boolean {
  // --port 8080, --port=8080 or 0.0.0.0:8080
  return new RegExp(`[ =:]${port}(?: |$)`).test(args);
}

/** An unowned listener whose port is in this process's arguments, and in those of no other process of its user. */
export function listenerInArguments(process: Process, facts: Facts): Socket | undefined {
  if (process.sockets) return undefined;
  const isRival = (other: Process, port: number | undefined): boolean =>
    other !== process && other.uid === process.uid && mentionsPort(other, port) && isNonStock(other);
  return unownedListeners(process, facts).find(
    ({ port }) => mentionsPort(process, port) && !facts.processes.list.some((other) => isRival(other, port)),
  );
}

/** Whether the process must be listening, because its user has more open ports than its other processes explain. */
export function mustListen(process: Process, facts: Facts): boolean {
  const { list, hasAllCustom, selfPid } = facts.processes;
  if (process.sockets || process.uid === undefined || !hasAllCustom) return false;
  const others = list.filter(
    (other) => other !== process && other.pid !== selfPid && other.uid === process.uid && !other.sockets,
  );
  if (others.some(isNonStock)) return false;
  const ports = unique(unownedListeners(process, facts).flatMap(({ port, uid }) => (uid === undefined ? [] : port)));
  const hasSshd = others.some(({ label }) => /^(?:sshd|dropbear)/.test(label));
  // systemd may hold port 22 for an sshd that is not running yet.
  const sshPortCount = hasSshd || ports.includes(SSH_PORT) ? 1 : 0;
  return ports.length > sshPortCount;
}

/** Whether the process listens on a port. Port 22 is taken to be sshd's. */
export function servesPort(process: Process, facts: Facts): YesNo {
  const hasPort = socketsOf(process, facts).some(({ isListening, protocol }) => isListening && protocol !== "unix");
  if (hasPort || listenerInArguments(process, facts) || mustListen(process, facts)) return "yes";
  return !process.sockets && unownedListeners(process, facts).some(({ port }) => port !== SSH_PORT) ? "unknown" : "no";
}
