import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { isWorldWritable } from "./shared/rights.ts";
import { type FindingRule, hit, type RuleContext } from "./shared/rule.ts";

/** Whether it is another user's, and open to a tenant who is not root. In a user namespace, root's shows as nobody's. */
function raisesRights(socket: FileFacts, { facts: { tenant } }: RuleContext): boolean {
  if (!tenant.uid || socket.uid === undefined || socket.uid === tenant.uid) return false;
  return socket.isWritable ?? isWorldWritable(socket);
}

export default {
  title: "A container runtime's socket is in view",
  about: "Whoever can write to it is root wherever the runtime runs.",
  remedy: "Do not mount it into the box. Give the tenant a runtime of its own.",
  order: 100,
  needs: ["runtime-sockets"],
  isAboutReach: true,
  severity(context) {
    const { facts, kernel } = context;
    if (facts.runtimeSockets.some((socket) => raisesRights(socket, context))) return "high";
    const mayBeWritable = facts.runtimeSockets.some(({ isWritable }) => isWritable !== false);
    if (kernel === "own" || !mayBeWritable) return "low";
    return kernel === "shared" ? "high" : "medium";
  },
  highestSeverity: "high",
  find: ({ facts }) =>
    facts.runtimeSockets.map((file) => hit(`Its mode is ${file.mode}`, "runtime-sockets", file.path)),
} satisfies FindingRule;
