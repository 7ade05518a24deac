import { probes } from "../catalogue/probes.ts";
import { BIND_SCOPES, type BindScope, bindScopeOf } from "../formats/address.ts";
import type { Facts } from "../sources/facts.ts";
import { listenerName, type Socket } from "../sources/sockets.ts";

/** The range from which Linux picks a port for a program that asks for any. */
const EPHEMERAL = { first: 32768, last: 60999 };

/** Whether the kernel probably picked the port: it is in that range, is not well known, and is in no command line. */
function isEphemeral({ protocol, port = 0 }: Socket, { processes }: Facts): boolean {
  if (protocol === "vsock" || port < EPHEMERAL.first || port > EPHEMERAL.last) return false;
  if (probes.access.chosenPorts.includes(port)) return false;
  return !processes.list.some(({ args = "" }) => args.split(/[ =:]/).includes(String(port)));
}

/** A name that survives a restart, for `check` and `diff`: `tcp:8080`, or `tcp:ephemeral` if the kernel picked it. */
export function stableListenerName(socket: Socket, facts: Facts): string {
  return isEphemeral(socket, facts) ? `${socket.protocol}:ephemeral` : listenerName(socket);
}

export function bindScope({ address, isCutOff }: Socket): BindScope {
  return isCutOff ? "loopback" : bindScopeOf(address);
}

export function widestScope(sockets: readonly Socket[]): BindScope {
  return BIND_SCOPES.findLast((scope) => sockets.some((socket) => bindScope(socket) === scope)) ?? "loopback";
}

export function portListeners({ sockets }: Facts): Socket[] {
  return sockets.filter(({ isListening, protocol }) => isListening && (protocol === "tcp" || protocol === "udp"));
}

export function addressAndPort({ address = "?", port }: Socket): string {
  return `${address.includes(":") ? `[${address}]` : address}:${port}`;
}
