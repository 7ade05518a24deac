import { isStockService } from "../process/program-class.ts";
import type { Facts } from "../sources/facts.ts";
import { isCustom, type Process } from "../sources/processes.ts";
import type { Socket } from "../sources/sockets.ts";
import { unique } from "../util/text.ts";

/** Less UDP, whose port any resolver's client holds too. */
export function socketsOf({ pid }: Process, facts: Facts): Socket[] {
  return facts.sockets.filter(({ pids, protocol }) => protocol !== "udp" && pid !== undefined && pids.includes(pid));
}

/** Listeners that others could reach, and whose process is closed to us. */
function unownedListeners({ uid }: Process, { sockets }: Facts): Socket[] {
  return sockets.filter(
    (socket) =>
      socket.isListening &&
      ["tcp", "vsock"].includes(socket.protocol) &&
      !socket.pids.length &&
      (socket.uid ?? uid) === uid,
  );
}

/** Whether it could hold a listener that we cannot tie to it. */
export function mayListenUnseen(process: Process, facts: Facts): boolean {
  return !process.sockets && unownedListeners(process, facts).length > 0;
}

/** The listener of its own user whose port its arguments name, where no other process's do. */
export function listenerInArguments(process: Process, facts: Facts): Socket | undefined {
  const names = ({ args = "" }: Process, port: number | undefined): boolean =>
    new RegExp(`[ =:]${port}(?: |$)`).test(args);
  const rivals = facts.processes.list.filter(
    (other) => other !== process && other.uid === process.uid && isCustom(other) && !isStockService(other.label),
  );
  return process.sockets
    ? undefined
    : unownedListeners(process, facts).find(
        ({ port }) => names(process, port) && !rivals.some((other) => names(other, port)),
      );
}

/** Whether its user listens on more ports than anything else of that user can account for. It does not say which. */
export function mustListen(process: Process, facts: Facts): boolean {
  const { list, hasAllCustom, selfPid } = facts.processes;
  if (process.sockets || process.uid === undefined || !hasAllCustom) return false;
  const others = list.filter(
    (other) => other !== process && other.pid !== selfPid && other.uid === process.uid && !other.sockets,
  );
  if (others.some((other) => isCustom(other) && !isStockService(other.label))) return false;
  const ports = unique(unownedListeners(process, facts).flatMap(({ port, uid }) => (uid === undefined ? [] : port)));
  const hasSshd = others.some(({ label }) => /^(?:sshd|dropbear)/.test(label));
  // systemd may hold port 22 for an sshd that is not running yet.
  return ports.length > Number(hasSshd || ports.includes(22));
}
