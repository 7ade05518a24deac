import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "A container runtime's socket is in view",
  about: "Whoever can write to it is root wherever the runtime runs.",
  remedy: "Do not mount it into the box. Give the tenant a runtime of its own.",
  order: 100,
  needs: ["runtime-sockets"],
  isAboutReach: true,
  severity: ({ facts, kernel }) => {
    const mayBeWritable = facts.runtimeSockets.some(({ isWritable }) => isWritable !== false);
    if (kernel === "own" || !mayBeWritable) return "low";
    return kernel === "shared" ? "high" : "medium";
  },
  find: ({ facts }) =>
    facts.runtimeSockets.map((file) => hit(`Its mode is ${file.mode}`, "runtime-sockets", file.path)),
} satisfies FindingRule;
