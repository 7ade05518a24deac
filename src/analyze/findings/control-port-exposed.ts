import type { Facts } from "../../sources/facts.ts";
import { describeProcess } from "../../sources/processes.ts";
import { isOnAllInterfaces, listenerName } from "../../sources/sockets.ts";
import { inferred, observed } from "../evidence.ts";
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

export default {
  title: "A control port listens on all interfaces",
  about: "Whatever can route to the box can reach the control agent. The port was not contacted.",
  remedy: "Use vsock or bind one address, and authenticate each request.",
  order: 90,
  needs: ["processes", "sockets"],
  isAboutRoles: true,
  severity: () => "medium",
  find: ({ facts, roles }) => roles.operators.flatMap((operator) => exposedPorts(operator, facts)),
} satisfies FindingRule;
