import { probes } from "../../catalogue/probes.ts";
import type { Facts } from "../../sources/facts.ts";
import { describeProcess } from "../../sources/processes.ts";
import { isOnAllInterfaces, listenerName } from "../../sources/sockets.ts";
import { inferred, observed } from "../evidence.ts";
import { SSH_PORT, unownedListeners } from "../listeners.ts";
import { stableListenerName } from "../ports.ts";
import type { RoleHolder } from "../roles.ts";
import type { FindingRule, Hit } from "./shared/rule.ts";

function exposedPorts({ process, sockets, identifyingListener }: RoleHolder, facts: Facts): Hit[] {
  // If the operator's descriptors cannot be read, the listener by which it was recognised is inferred to be its own.
  const attributed = facts.sockets.filter(
    ({ pids, protocol, port }) =>
      !pids.length && protocol === identifyingListener?.protocol && port === identifyingListener.port,
  );
  return [...sockets, ...attributed].filter(isOnAllInterfaces).map((socket) => {
    const toEvidence = socket.pids.length ? observed : inferred;
    const evidence = toEvidence(`${describeProcess(process)} listens there`, "sockets", listenerName(socket));
    return { evidence, subjects: [stableListenerName(socket, facts)] };
  });
}

/** Whether an exposed port has no known owner, and could be among the operator's sockets that were not read. */
function mayHoldAnotherPort({ process, identifyingListener }: RoleHolder, facts: Facts): boolean {
  if (process.sockets && process.sockets.length < probes.collection.limits.socketsPerProcess) return false;
  return unownedListeners(process, facts).some(
    (socket) => isOnAllInterfaces(socket) && socket.port !== SSH_PORT && socket.port !== identifyingListener?.port,
  );
}

export default {
  title: "A control port listens on all interfaces",
  about: "Whatever can route to the box can reach the control agent.",
  remedy: "Use vsock or bind one address, and authenticate each request.",
  order: 90,
  needs: ["processes", "sockets"],
  isAboutRoles: true,
  isPartlyUnseen: ({ facts, roles }) => roles.operators.some((operator) => mayHoldAnotherPort(operator, facts)),
  severity: () => "medium",
  find: ({ facts, roles }) => roles.operators.flatMap((operator) => exposedPorts(operator, facts)),
} satisfies FindingRule;
