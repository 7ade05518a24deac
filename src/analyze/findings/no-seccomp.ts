import { type FindingRule, hit } from "./shared/rule.ts";

export default {
  title: "No seccomp filter confines the container",
  about: "Every system call is open to it, and so is any bug in one.",
  remedy: "Apply the runtime's default seccomp profile.",
  order: 120,
  needs: ["status"],
  isPartlyUnseen: ({ facts }) => !facts.tenant.seccomp,
  severity: ({ kernel }) => (kernel === "shared" ? "medium" : "low"),
  find: ({ facts, kernel }) =>
    kernel !== "own" && facts.tenant.seccomp === "off"
      ? [hit("There is no filter", "status", "Seccomp: 0", ["seccomp"])]
      : [],
} satisfies FindingRule;
