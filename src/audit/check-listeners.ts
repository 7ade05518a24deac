import type { Analysis } from "../analyze/analyze.ts";
import { addressAndPort, bindScope, portListeners, stableListenerName } from "../analyze/ports.ts";
import { BIND_SCOPES, shortAddress } from "../formats/address.ts";
import { containsMask } from "../redact/values.ts";
import type { Facts } from "../sources/facts.ts";
import { listenerName, listenerNames, type Socket } from "../sources/sockets.ts";
import { globAny, isLiteral } from "../util/glob.ts";
import { compact, unique } from "../util/text.ts";
import { holdsUnless, type ItemResult, itemResult } from "./check-result.ts";
import type { Expected, Policy } from "./policy-schema.ts";
import { storedPath } from "./stored-path.ts";

function isAmong(patterns: readonly string[], socket: Socket, facts: Facts): boolean {
  return globAny(patterns, listenerName(socket)) || patterns.includes(stableListenerName(socket, facts));
}

/** Whether no vsock listener can have been missed. Without a vsock device none is reachable, so no list is needed. */
export function sawAllVsock({ facts: { machine, sockets }, coverage }: Analysis): boolean {
  const mayHaveVsock =
    machine.virtio.some(({ type }) => type === "vsock") ||
    sockets.some(({ protocol }) => protocol === "vsock") ||
    // A process's arguments may be the only sign of a listener.
    coverage.isRefused("processes");
  return (
    coverage.isComplete("vsock") || (coverage.isComplete("virtio") && !mayHaveVsock && !coverage.isRefused("vsock"))
  );
}

export function checkListeners(expected: string[], analysis: Analysis, { mayListen = [] }: Policy): ItemResult[] {
  const { facts, coverage } = analysis;
  const allowed = [...expected, ...mayListen];
  const countsUnix = allowed.some((name) => name.startsWith("unix:"));
  const sockets = facts.sockets.filter(
    ({ protocol, isListening }) => isListening && (countsUnix || protocol !== "unix"),
  );
  const open = listenerNames(sockets);
  const confirmed = listenerNames(sockets.filter(({ isHint }) => !isHint));
  // Compact collector output leaves out the Unix sockets that no described process holds.
  const lacksUnixSockets = countsUnix && coverage.of("sockets").refusedPaths.length > 0;
  const sawTables = coverage.isComplete("sockets") && !lacksUnixSockets;
  // A masked path could be the expected socket, or any other that is masked the same way.
  const masked = open.filter(
    (name) => containsMask(name) && expected.some((wanted) => isLiteral(wanted) && storedPath(wanted) === name),
  );
  const checkRequired = (name: string): ItemResult => {
    if (masked.includes(storedPath(name))) return itemResult(name, undefined, { code: "listener", state: "masked" });
    if (confirmed.includes(name)) return itemResult(name, true, { code: "listener", state: "listens" });
    if (open.includes(name)) return itemResult(name, undefined, { code: "listener", state: "hinted" });
    const source = (["vsock", "udp"] as const).find((id) => name.startsWith(`${id}:`));
    const sawAll = source ? coverage.isComplete(source) : sawTables;
    return itemResult(name, sawAll ? false : undefined, { code: "listener", state: "not-seen" });
  };
  const unexpected = sockets.filter((each) => !isAmong(allowed, each, facts) && !masked.includes(listenerName(each)));
  const others = listenerNames(unexpected);
  const unlisted = compact<"sockets" | "udp" | "vsock">([
    !sawTables && "sockets",
    !coverage.isComplete("udp") && !allowed.includes("udp:*") && "udp",
    !sawAllVsock(analysis) && !allowed.includes("vsock:*") && "vsock",
  ]);
  const holds = holdsUnless(others.length > 0, unlisted.length > 0 || masked.length > 0);
  const required = expected.filter((name) => isLiteral(name) && !name.endsWith(":ephemeral"));
  const subject = unique(unexpected.map((socket) => stableListenerName(socket, facts)));
  return [
    ...required.map(checkRequired),
    itemResult("", holds, { code: "other-listeners", others, unlisted }, subject.join(", ") || undefined),
  ];
}

/** `place` is an address, or one of `BIND_SCOPES`, which also allows the narrower ones. */
function isBoundWithin(place: string, socket: Socket): boolean {
  const widest = (BIND_SCOPES as readonly string[]).indexOf(place);
  return widest < 0 ? shortAddress(place) === socket.address : BIND_SCOPES.indexOf(bindScope(socket)) <= widest;
}

export function checkBindAddresses(expected: Expected<"bindAddresses">, { facts, coverage }: Analysis): ItemResult[] {
  return expected.map(({ listener, on }) => {
    const sockets = portListeners(facts).filter((socket) => isAmong([listener], socket, facts));
    const misbound = sockets.filter((socket) => !on.some((place) => isBoundWithin(place, socket)));
    const sawAll =
      /^(?:tcp|udp):/.test(listener) && coverage.isComplete(listener.startsWith("udp:") ? "udp" : "sockets");
    const holds = holdsUnless(misbound.length > 0, !sawAll);
    const shown = misbound.length ? misbound : sockets;
    const addresses = holds === undefined ? undefined : unique(shown.map(addressAndPort));
    return itemResult(`${listener} on ${on.join(" or ")}`, holds, { code: "bound", addresses }, listener);
  });
}
