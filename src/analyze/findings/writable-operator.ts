import type { FindingRule } from "./shared/rule.ts";
import { hasUntestedProgram, writablePrograms } from "./shared/writable-programs.ts";

export default {
  title: "The control agent's program is writable",
  about: "A command could replace it, as root in a VM of its own usually can.",
  remedy: "Put it on a read-only disk, and let the backend trust nothing that it says.",
  order: 70,
  needs: ["programs"],
  isAboutRoles: true,
  isPartlyUnseen: ({ facts, roles }) => !facts.processes.hasAllNear || hasUntestedProgram(roles.operators),
  severity: ({ facts, kernel }) => (facts.tenant.uid === 0 && kernel === "own" ? "low" : "medium"),
  // An operator that is also a harness is left to writable-harness.
  find: ({ roles }) =>
    writablePrograms(
      roles.operators.filter((operator) => !roles.harnesses.some(({ process }) => process === operator.process)),
    ),
} satisfies FindingRule;
