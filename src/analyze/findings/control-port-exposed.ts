import { describeProcess } from "../../sources/processes.ts";
import { isOnAllInterfaces, listenerName } from "../../sources/sockets.ts";
import { inferred, observed } from "../evidence.ts";
import { stableListenerName } from "../ports.ts";
import type { FindingRule } from "./shared/rule.ts";

export default {
  title: "A control port listens on all interfaces",
  about: "Whatever can route to the box can reach the control agent. The port was not contacted.",
  remedy: "Use vsock or bind one address, and authenticate each request.",
  order: 90,
  needs: ["processes", "sockets"],
  isAboutRoles: true,
  severity: () => "medium",
  find: ({ facts, roles }) =>
    roles.operators.flatMap(({ process, sockets, markingListener }) => {
      // Where its descriptors are closed to us, the listener that marked it as the operator stands in.
      const own = [
        ...sockets,
        ...facts.sockets.filter(
          ({ pids, protocol, port }) =>
            !pids.length && protocol === markingListener?.protocol && port === markingListener.port,
        ),
      ];
      return own.filter(isOnAllInterfaces).map((socket) => ({
        evidence: (socket.pids.length ? observed : inferred)(
          `${describeProcess(process)} listens there`,
          "sockets",
          listenerName(socket),
        ),
        subjects: [stableListenerName(socket, facts)],
      }));
    }),
} satisfies FindingRule;
